"""Every move of a duel with its verdict, and duels with a given verdict. It needs no compiler.

The positions after all of a player's moves share one row of the table, so they cost one read.
"""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from games.engine import HOLES, SYMMETRIES, Colour, Hole, Move, Position, Variant, legal_moves
from games.search.endgame import Verdict, table

Triple = frozenset[Hole]

# A block is 450 kB.
_BLOCKS_KEPT = 4
_LOW, _HIGH = (bytes(byte >> shift & 15 for byte in range(256)) for shift in (0, 4))


class Duels:
    """Reads the table a block at a time. Every method raises DamagedTable."""

    def __init__(self, blocks_kept: int | None = _BLOCKS_KEPT) -> None:
        self._block = lru_cache(blocks_kept)(self.read_block)

    def read_block(self, block: int) -> bytearray:
        return table._read_blocks(table.SHIPPED, [block])

    def _row(self, mover: Triple) -> tuple[bytearray, tuple[Hole, ...]]:
        """The entries with `mover` to move, and the symmetry that turns the other triple into a column."""
        row, symmetry = table.rows()[table.number_of(mover)]
        block, row = divmod(row, table.ROWS_A_BLOCK)
        packed = self._block(block)[row * table.TRIPLES // 2 : (row + 1) * table.TRIPLES // 2]
        entries = bytearray(table.TRIPLES)
        entries[::2], entries[1::2] = packed.translate(_LOW), packed.translate(_HIGH)
        return entries, SYMMETRIES[symmetry]

    def verdict(self, position: Position) -> Verdict:
        """For the colour to move."""
        own = position.marbles[position.turn]
        entries, symmetry = self._row(own)
        others = frozenset[Hole]().union(*position.marbles) - own
        return Verdict(entries[table.number_of(symmetry[hole] for hole in others)])

    def choices(self, position: Position) -> dict[Move, Verdict]:
        """For each legal move, the verdict for whoever makes it. Its plies count that move too."""
        own = position.marbles[position.turn]
        entries, symmetry = self._row(frozenset[Hole]().union(*position.marbles) - own)
        found = {}
        for move in legal_moves(position):
            assert move.to is not None
            if move.capture is not None:
                found[move] = Verdict(1)
            else:
                plies = entries[table.number_of(symmetry[hole] for hole in own - {move.origin} | {move.to})]
                found[move] = Verdict(plies and plies + 1)
        return found

    def with_verdict(self, verdict: Verdict, rng: Random) -> Iterator[Position]:
        """Random duels with that verdict for the colour to move, without end."""
        triples = table.triples()
        while True:
            # A block's rows are tried together, since reading it is what takes the time.
            first = rng.choice(table.rows())[0] // table.ROWS_A_BLOCK
            numbers = [at for at, (row, _) in enumerate(table.rows()) if row // table.ROWS_A_BLOCK == first]
            for number in rng.sample(numbers, min(len(numbers), table.ROWS_A_BLOCK)):
                mover = frozenset(triples[number])
                entries, symmetry = self._row(mover)
                turned = {symmetry[hole] for hole in mover}
                fitting = [at for at in _places(entries, verdict.plies) if turned.isdisjoint(triples[at])]
                if fitting:
                    column = triples[rng.choice(fitting)]
                    yield _duel(mover, frozenset(hole for hole in HOLES if symmetry[hole] in column), rng)


def _places(entries: bytearray, value: int) -> Iterator[int]:
    at = -1
    while (at := entries.find(value, at + 1)) >= 0:
        yield at


def _duel(mover: Triple, other: Triple, rng: Random) -> Position:
    turn, opponent = rng.sample(list(Colour), 2)
    marbles = tuple({turn: mover, opponent: other}.get(colour, frozenset()) for colour in Colour)
    return Position(marbles, frozenset(), turn, (0, 0, 0), 0, Variant.STANDARD)


def worth(verdict: Verdict) -> int:
    """Orders a player's choices: quick wins, slow wins, draws, slow losses, quick losses."""
    return verdict.plies and (100 - verdict.plies if verdict.plies % 2 else verdict.plies - 100)

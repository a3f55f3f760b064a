"""Solves three marbles against three, from the last move backwards.

python -m games.search.endgame.retrograde [FILE]
"""

import argparse
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
from numba import int16, int64, uint8
from numpy.typing import NDArray

from games.engine import HOLES, SYMMETRIES
from games.search.endgame import table
from games.search.kernel import ALL, Board, compiled, inlined, lowest, targets, to_mask, triad_holes

Entries = NDArray[np.uint8]

_PAIRS = {pair: number for number, pair in enumerate(combinations(HOLES, 2))}
_PAIR_COUNT = len(_PAIRS)
# By a triple's number: its holes, its row, the numbers of its three pairs, and those of its six images.
_MASKS = np.array([to_mask(triple) for triple in table.triples()])
_ROWS = np.array([row for row, _ in table.rows()], np.int16)
_PAIRS_OF = np.array([[_PAIRS[pair] for pair in combinations(each, 2)] for each in table.triples()], np.int16)
_IMAGES = np.array(
    [[table.number_of(turn[hole] for hole in each) for turn in SYMMETRIES] for each in table.triples()],
    np.int16,
)
# By row: its triple.
_FIRSTS = np.unique(_ROWS, return_index=True)[1]


@inlined
def _can_capture(mover: int, other: int) -> bool:
    board, origins = Board(mover, other, 0, 0, 0, 0, 0, 0, 0), mover
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        landings = triad_holes(mover ^ 1 << origin) & ALL & ~(mover | other)
        while landings:
            if targets(board, origin, lowest(landings)):
                return True
            landings &= landings - 1
    return False


@compiled(int64(uint8[:, ::1]))
def _mark_captures(entries: Entries) -> int:
    """A capture leaves the opponent with two marbles, so it is a win in one."""
    found = 0
    for row in range(len(entries)):
        mover = _MASKS[_FIRSTS[row]]
        for column in range(len(_MASKS)):
            if not mover & _MASKS[column] and _can_capture(mover, _MASKS[column]):
                entries[row, column] = 1
                found += 1
    return found


@inlined
def _is_wanted(entry: int, plies: int) -> bool:
    """For a win in `plies`: a move to this entry brings it. For a loss: a move to it escapes."""
    return entry == plies - 1 if plies & 1 else not entry & 1


@compiled(int64(uint8[:, ::1], int64, int16[::1]))
def _step_back(entries: Entries, plies: int, tally: NDArray[np.int16]) -> int:
    """Mark what ends in `plies`, given everything that ends sooner. Returns how many entries that is.

    A flying move keeps a pair of marbles and puts the third anywhere. So one count for each pair, of the
    wanted entries that contain it, stands for the 117 moves of every position with that pair.
    """
    found = 0
    for row in range(len(entries)):
        waiting = _FIRSTS[row]
        for pair in range(_PAIR_COUNT):
            tally[pair] = 0
        for moved in range(len(_MASKS)):
            if _is_wanted(entries[row, moved], plies) and not _MASKS[moved] & _MASKS[waiting]:
                for pair in range(3):
                    tally[_PAIRS_OF[moved, pair]] += 1
        for mover in range(len(_MASKS)):
            moves = tally[_PAIRS_OF[mover, 0]] + tally[_PAIRS_OF[mover, 1]] + tally[_PAIRS_OF[mover, 2]]
            # To stay put is no move.
            moves -= 3 * _is_wanted(entries[row, mover], plies)
            if (moves > 0) != plies & 1 or _MASKS[mover] & _MASKS[waiting]:
                continue
            for turn in range(_IMAGES.shape[1]):
                column = _IMAGES[waiting, turn]
                if _IMAGES[mover, turn] == _FIRSTS[_ROWS[mover]] and not entries[_ROWS[mover], column]:
                    entries[_ROWS[mover], column] = plies
                    found += 1
    return found


def solve() -> Entries:
    """By row and column, an entry a byte. Triples that share a hole have 0."""
    entries, tally = np.zeros((len(_FIRSTS), table.TRIPLES), np.uint8), np.zeros(_PAIR_COUNT, np.int16)
    _mark_captures(entries)
    plies = 2
    while _step_back(entries, plies, tally):
        plies += 1
    return entries


def packed(entries: Entries) -> bytes:
    return (entries[:, ::2] | entries[:, 1::2] << 4).tobytes()


def census(entries: Entries) -> Counter[int]:
    """How many positions have each entry, with every image counted."""
    counts = np.zeros(16, np.int64)
    for row, first, images in zip(entries, _FIRSTS, np.bincount(_ROWS), strict=True):
        counts += images * np.bincount(row[_MASKS & _MASKS[first] == 0], minlength=len(counts))
    return Counter({plies: int(count) for plies, count in enumerate(counts) if count})


def main() -> None:
    parser = argparse.ArgumentParser(description="Solve three marbles against three.")
    parser.add_argument(
        "output", nargs="?", type=Path, default=table.SHIPPED, help="default: the shipped table"
    )
    output, entries = parser.parse_args().output, solve()
    try:
        table.write(packed(entries), output)
    except OSError as fault:
        parser.error(str(fault))
    for plies, count in census(entries).items():
        print(f"{count:>11,}", f"{'won' if plies % 2 else 'lost'} in {plies}" if plies else "drawn")


if __name__ == "__main__":
    main()

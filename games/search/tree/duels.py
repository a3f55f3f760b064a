"""The endgame table, for compiled code. `games.search.endgame.table` describes it."""

from collections.abc import Callable

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]

from games.engine import SYMMETRIES
from games.search.endgame.table import TRIPLES, rows
from games.search.kernel import HOLE_OF, Board, count, inlined, lowest, marbles_of
from games.search.kernel.bits import instruction
from games.search.kernel.geometry import WIDTH
from games.search.tree.workspace import Work

UNKNOWN = -1
_ROWS = np.array(rows(), np.int16)
# By symmetry and bit: the hole that it becomes.
_HOLES = np.array([[symmetry[HOLE_OF.get(bit, 0)] for bit in range(WIDTH)] for symmetry in SYMMETRIES])

_byte_at: Callable[[int], int] = instruction(
    1,
    lambda builder, address: builder.zext(
        builder.load(builder.inttoptr(address, ir.IntType(8).as_pointer())), address.type
    ),
)


@inlined
def _number_of(triple: int, symmetry: int) -> int:
    pair = triple & triple - 1
    one, two = _HOLES[symmetry, lowest(triple)], _HOLES[symmetry, lowest(pair)]
    three = _HOLES[symmetry, lowest(pair & pair - 1)]
    low, high = min(one, two, three), max(one, two, three)
    middle = one + two + three - low - high
    return int(low + middle * (middle - 1) // 2 + high * (high - 1) * (high - 2) // 6)


@inlined
def duel_plies(work: Work, board: Board) -> int:
    """The board's entry, or UNKNOWN if it is no duel or the search has no table. The game must be running."""
    marbles, own = board.red | board.yellow | board.blue, marbles_of(board, board.turn)
    if count(marbles) != 6 or board.hands | board.has_drops or not work.duels:
        return UNKNOWN
    number = _number_of(own, 0)
    at = _ROWS[number, 0] * TRIPLES + _number_of(marbles ^ own, _ROWS[number, 1])
    return int(_byte_at(work.duels + (at >> 1)) >> 4 * (at & 1) & 15)

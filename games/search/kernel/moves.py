"""Which moves a board has."""

import numpy as np
from numba import int32, int64
from numpy.typing import NDArray

from games.engine.position import FLYING_MARBLES
from games.search.kernel.bits import count, lowest
from games.search.kernel.board import BOARD, Board, empty_holes, following, hand_of, is_over, marbles_of
from games.search.kernel.compiler import compiled, inlined
from games.search.kernel.geometry import NEAR, NONE
from games.search.kernel.move import PASS_CODE, move_code
from games.search.kernel.patterns import around, completing_holes, protected, triad_holes

# Nine marbles with six steps each, 18 targets and 19 drops: more than any position has.
MAX_MOVES = 9 * 6 * 18 * 19
MOVES = int32[::1]


def move_stack(plies: int) -> NDArray[np.int32]:
    """Room for `generate` to be called at that many plies, each list starting where the last one ends."""
    return np.empty(MAX_MOVES * max(plies, 1), np.int32)


@inlined
def reach(own: int, origin: int, empty: int) -> int:
    """Where the marble of `own` on `origin` can step or fly."""
    return empty if count(own) == FLYING_MARBLES else empty & NEAR[origin]


@inlined
def capturing_origins(own: int, empty: int) -> int:
    """The marbles that might make a Triad with one move; no other can. `triad_holes` is the exact test."""
    promising = completing_holes(own) & empty
    return own if promising and count(own) == FLYING_MARBLES else own & around(promising)


@inlined
def targets(board: Board, origin: int, to: int) -> int:
    """The marbles that a step may capture, given that it makes a new Triad."""
    second = following(board.turn)
    one, other = marbles_of(board, second), marbles_of(board, following(second))
    exposed = ~protected(marbles_of(board, board.turn) ^ (1 << origin | 1 << to), one, other)
    if count(one) > count(other) and one & exposed:
        return one & exposed
    if count(other) > count(one) and other & exposed:
        return other & exposed
    return (one | other) & exposed


@inlined
def _add_each(moves: NDArray[np.int32], end: int, move: int, shift: int, holes: int) -> int:
    while holes:
        moves[end] = move | lowest(holes) << shift
        end += 1
        holes &= holes - 1
    return end


@compiled(int64(BOARD, MOVES, int64))
def generate(board: Board, moves: NDArray[np.int32], start: int) -> int:
    """Write every legal move to `moves` from `start` on, and return where they end. Room is not checked."""
    if is_over(board):
        return start
    own, empty = marbles_of(board, board.turn), empty_holes(board)
    if hand_of(board, board.turn):
        return _add_each(moves, start, move_code(NONE, 0, NONE, NONE), 6, empty)
    end, origins, hopeful = start, own, capturing_origins(own, empty)
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        plain = reach(own, origin, empty)
        making = plain & triad_holes(own ^ 1 << origin) if hopeful >> origin & 1 else 0
        while making:
            to = lowest(making)
            making &= making - 1
            victims = targets(board, origin, to)
            if victims:
                plain ^= 1 << to
            if not board.has_drops:
                end = _add_each(moves, end, move_code(origin, to, 0, NONE), 12, victims)
                continue
            while victims:
                victim = lowest(victims)
                victims &= victims - 1
                drops = empty ^ (1 << origin | 1 << to | 1 << victim)
                end = _add_each(moves, end, move_code(origin, to, victim, 0), 18, drops)
        end = _add_each(moves, end, move_code(origin, 0, NONE, NONE), 6, plain)
    if end == start:
        moves[end] = PASS_CODE
        end += 1
    return end


@inlined
def count_moves(board: Board) -> int:
    """How many moves `generate` would write."""
    if is_over(board):
        return 0
    own, empty = marbles_of(board, board.turn), empty_holes(board)
    if hand_of(board, board.turn):
        return count(empty)
    drops = count(empty) + 1 if board.has_drops else 1
    total, origins, hopeful = 0, own, capturing_origins(own, empty)
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        steps = reach(own, origin, empty)
        total += count(steps)
        making = steps & triad_holes(own ^ 1 << origin) if hopeful >> origin & 1 else 0
        while making:
            total += max(count(targets(board, origin, lowest(making))) * drops - 1, 0)
            making &= making - 1
    return max(total, 1)

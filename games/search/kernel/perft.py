"""Counts move sequences: the usual check of a move generator, and of its speed."""

import numpy as np
from numba import int64
from numpy.typing import NDArray

from games.engine import Position
from games.search.kernel.board import BOARD, Board, play
from games.search.kernel.compiler import compiled
from games.search.kernel.convert import to_board
from games.search.kernel.moves import MOVES, count_moves, generate, move_stack


@compiled(int64(BOARD, int64, MOVES, int64))
def _leaves(board: Board, depth: int, moves: NDArray[np.int32], start: int) -> int:
    if depth == 1:
        return count_moves(board)
    total, end = 0, generate(board, moves, start)
    for at in range(start, end):
        child = play(board, moves[at])
        total += count_moves(child) if depth == 2 else _leaves(child, depth - 1, moves, end)
    return total


def perft(position: Position, depth: int) -> int:
    """The number of move sequences of length `depth`, repetition ignored."""
    return _leaves(to_board(position), depth, move_stack(depth), 0) if depth > 0 else 1

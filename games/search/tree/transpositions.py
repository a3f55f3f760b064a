"""The transposition table: what earlier visits to a board found."""

from numba import int64

from games.search.kernel import BOARD, Board, compiled, inlined, key_of
from games.search.tree.scores import DECIDED, INFINITY
from games.search.tree.workspace import Work

AT_LEAST, AT_MOST, EXACT = 1, 2, 3
NO_MOVE = 0


@compiled(int64(BOARD))
def board_key(board: Board) -> int:
    """`key_of` for Python. Called from there, `key_of` itself would compile during the first search."""
    return key_of(board)


@inlined
def _shifted(score: int, plies: int) -> int:
    """A result is stored by its distance from its own board, not from the root."""
    return score + plies if score >= DECIDED else score - plies if score <= -DECIDED else score


@inlined
def probe(work: Work, key: int, ply: int) -> tuple[int, int, int, int]:
    """The move, depth, kind of bound and score. The bound is 0 if the board is not there."""
    slot = key & work.table_mask
    if work.table[slot, 0] != key:
        return NO_MOVE, 0, 0, 0
    entry = work.table[slot, 1]
    return entry & 0xFFFFFF, entry >> 24 & 255, entry >> 32 & 3, _shifted((entry >> 34) - INFINITY, -ply)


@inlined
def store(work: Work, key: int, ply: int, move: int, depth: int, bound: int, score: int) -> None:
    slot = key & work.table_mask
    work.table[slot, 0] = key
    work.table[slot, 1] = move | depth << 24 | bound << 32 | _shifted(score, ply) + INFINITY << 34

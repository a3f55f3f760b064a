"""A learned guess at which moves deserve the network's opinion, from a few facts about each."""

from numba import int64

from games.engine.position import FLYING_MARBLES
from games.search.kernel import (
    ALL,
    BOARD,
    NONE,
    Board,
    around,
    capture_of,
    compiled,
    completing_holes,
    count,
    empty_holes,
    hand_of,
    inlined,
    marbles_of,
    origin_of,
    to_of,
)
from games.search.tree.candidates import MOVE_MASK
from games.search.tree.features import EDGE, joining, order_of_play, threats
from games.search.tree.workspace import WORK, Work


@inlined
def _dangers(own: int, empty: int) -> tuple[int, int, int]:
    """The holes that would complete a Triad, those on which one is threatened, and the marbles it needs."""
    completing = completing_holes(own)
    holes, movers, _ = threats(own, empty, completing & empty)
    return completing, holes, movers | (own & joining(own, holes) if holes else 0)


@compiled(int64(WORK, BOARD, int64, int64))
def find_patterns(work: Work, board: Board, ply: int, size: int) -> int:
    """Fill `work.patterns` for the candidates: a bit for each fact, below the way that the player moves."""
    _, second, third = order_of_play(board)
    own, empty = marbles_of(board, board.turn), empty_holes(board)
    next_lines, next_threats, next_needs = _dangers(marbles_of(board, second), empty)
    last_lines, last_threats, last_needs = _dangers(marbles_of(board, third), empty)
    their_lines, lines = next_lines | last_lines, completing_holes(own)
    way = 0 if hand_of(board, board.turn) else 2 if count(own) == FLYING_MARBLES else 1
    lifted, rest_lines, feeding, beside = -1, 0, 0, 0
    for at in range(size):
        move = work.candidates[ply, at] & MOVE_MASK
        origin, to, victim = origin_of(move), to_of(move), capture_of(move)
        rest, step = own & ~(1 << origin), (1 << origin | 1 << to) & ALL
        if origin != lifted:
            lifted, rest_lines = origin, completing_holes(rest)
            feeding, beside = around(rest_lines & empty), around(rest)
        opened = completing_holes(own ^ step) & (empty ^ step)
        gained = max(0, min(3, 1 + count(opened) - count(lines & empty)))
        facts = (
            victim != NONE,
            next_threats >> to & 1 != 0,
            last_threats >> to & 1 != 0,
            their_lines >> to & 1 != 0,
            their_lines >> origin & 1 != 0,
            lines >> origin & 1 != 0,
            (rest_lines >> to if victim == NONE else marbles_of(board, second) >> victim) & 1 != 0,
            feeding >> to & 1 != 0,
            opened & ~rest_lines & beside != 0,
            (beside >> to if victim == NONE else (next_needs | last_needs) >> victim) & 1 != 0,
            (EDGE >> to if victim == NONE else lines >> victim) & 1 != 0,
        )
        pattern = way << 2 | gained
        for fact in facts:
            pattern = pattern << 1 | fact
        work.patterns[at] = pattern
    return size

"""What a board is worth to the colour searched for, without looking ahead."""

import math

from games.engine import QUIET_LIMIT
from games.search.kernel import Board, count, inlined, is_alive, leaders, quiet_moves_left
from games.search.tree.duels import UNKNOWN, duel_plies
from games.search.tree.evaluation import cached_logits
from games.search.tree.workspace import Work

# A score is the log-odds of the player's share of the point, in hundredths. Beyond DECIDED it is a result.
PER_LOGIT = 100
WIN = 30_000
DECIDED = 20_000
INFINITY = 32_000
UNDECIDED = INFINITY + 1
# Leading when play stops. It is not DECIDED, since the search takes one repeat for a repetition.
LEADING = 1_000
_MOST_STATIC = 800
_DRAW_OF_THREE = round(PER_LOGIT * math.log(1 / 2))


@inlined
def alive_colours(board: Board) -> int:
    """A bit for each."""
    return is_alive(board, 0) | is_alive(board, 1) << 1 | is_alive(board, 2) << 2


@inlined
def has_stopped(work: Work, board: Board, ply: int) -> bool:
    """By the quiet limit or a repetition. The board's key is on the path.

    Within the line searched one repeat counts: whoever could bring it about could do so again.
    """
    now, seen = QUIET_LIMIT + ply, 0
    for back in range(1, board.quiet + 1):
        if work.path[now - back] == work.path[now]:
            seen += 2 if back <= ply else 1
    return seen >= 2 or quiet_moves_left(board) <= 0


@inlined
def _stopped_score(work: Work, board: Board, contenders: int) -> int:
    first = leaders(board.tally, contenders)
    if not first >> work.me & 1:
        return -LEADING
    if count(first) == 1:
        return LEADING
    return int((_DRAW_OF_THREE if count(first) == 3 else 0) - work.contempt)


@inlined
def result_score(work: Work, board: Board, ply: int) -> int:
    """The score if the player's result is known, or else UNDECIDED. The board's key is on the path."""
    alive = alive_colours(board)
    if not alive >> work.me & 1:
        return ply - WIN
    if not alive & work.rivals:
        return WIN - ply
    contenders = alive & work.rivals | 1 << work.me
    if has_stopped(work, board, ply):
        return _stopped_score(work, board, contenders)
    plies = duel_plies(work, board)
    if plies == UNKNOWN:
        return UNDECIDED
    if 0 < plies <= quiet_moves_left(board):
        return WIN - ply - plies if plies & 1 == (board.turn == work.me) else ply + plies - WIN
    # Until play stops the opponent can still go wrong, and the more so the later the duel begins.
    score = _stopped_score(work, board, contenders) * 9 // 10
    return score if score >= 0 else int(score + min(ply, 24) * work.contempt // 50)


@inlined
def static_score(work: Work, board: Board, key: int) -> int:
    """The network's opinion."""
    return max(-_MOST_STATIC, min(_MOST_STATIC, int(PER_LOGIT * cached_logits(work, board, key)[work.me])))

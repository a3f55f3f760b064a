"""What a board is worth to the colour searched for, without looking ahead."""

import math

from games.engine import QUIET_LIMIT
from games.search.kernel import Board, count, inlined, is_alive
from games.search.tree.evaluation import evaluate
from games.search.tree.features import order_of_play
from games.search.tree.workspace import STATICS_SIZE, Work

# A score is the log-odds of the player's share of the point, in hundredths. Beyond DECIDED it is a result.
PER_LOGIT = 100
WIN = 30_000
DECIDED = 20_000
INFINITY = 32_000
UNDECIDED = INFINITY + 1
_DRAW_OF_THREE = round(PER_LOGIT * math.log(1 / 2))
# A bot plays on in an even game: it takes a draw only when it is behind by more than this.
CONTEMPT = 25


@inlined
def alive_colours(board: Board) -> int:
    """A bit for each."""
    return is_alive(board, 0) | is_alive(board, 1) << 1 | is_alive(board, 2) << 2


@inlined
def is_drawn(work: Work, board: Board, ply: int) -> bool:
    """The board's key is on the path. One repeat counts: whoever could bring it about could do so again."""
    now = QUIET_LIMIT + ply
    for back in range(2, board.quiet + 1):
        if work.path[now - back] == work.path[now]:
            return True
    return board.quiet >= QUIET_LIMIT


@inlined
def result_score(work: Work, board: Board, ply: int) -> int:
    """The score if the game is over for the player, or else UNDECIDED. The board's key is on the path."""
    alive = alive_colours(board)
    if not alive >> work.me & 1:
        return ply - WIN
    if not alive & work.rivals:
        return WIN - ply
    if is_drawn(work, board, ply):
        return (_DRAW_OF_THREE if count(alive & work.rivals) == 2 else 0) - CONTEMPT
    return UNDECIDED


@inlined
def static_score(work: Work, board: Board, key: int) -> int:
    """The network's opinion, remembered by key."""
    key ^= board.quiet << 16
    slot = key >> 16 & work.table_mask & STATICS_SIZE - 1
    if work.statics[slot] >> 16 == key >> 16:
        return int(work.statics[slot] & 0xFFFF) - INFINITY
    evaluate(work, board)
    first, second, _ = order_of_play(board)
    logit = work.outputs[0 if work.me == first else 1 if work.me == second else 2]
    score = max(1 - DECIDED, min(DECIDED - 1, int(PER_LOGIT * logit)))
    work.statics[slot] = key >> 16 << 16 | score + INFINITY
    return score

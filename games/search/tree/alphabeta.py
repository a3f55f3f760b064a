"""Alpha-beta. Two opponents count as one side, so among three it serves only to find a forced win."""

import numpy as np
from numba import int64
from numpy.typing import NDArray

from games.engine import QUIET_LIMIT
from games.search.kernel import BOARD, Board, compiled, inlined, key_of, play, quiet_moves_left
from games.search.tree.candidates import MOVE_BITS, MOVE_MASK, list_candidates, note_cutoff, take_best
from games.search.tree.limits import check_limits
from games.search.tree.scores import DECIDED, INFINITY, UNDECIDED, result_score, static_score
from games.search.tree.transpositions import AT_LEAST, AT_MOST, EXACT, probe, store
from games.search.tree.workspace import MAX_PLY, WORK, WORKSPACE, Work, Workspace

# From this depth on, moves are ordered by the evaluation of the boards that they lead to.
_RANKING_DEPTH = 2
# How far a score is likely to move: with each ply still to be searched, and with one capture.
_DRIFT, _DRIFT_DEPTH, _CAPTURE_GAIN = 55, 3, 150
_MOST_RECAPTURES = 3
# By depth and by a move's place in the order: how many plies less it is searched, until it shows promise.
_REDUCTIONS = np.fromfunction(lambda depth, tried: np.log(depth.clip(1)) * np.log1p(tried) / 2, (MAX_PLY, 64))


@inlined
def _reduction(depth: int, tried: int) -> int:
    return int(_REDUCTIONS[min(depth, MAX_PLY - 1), min(tried, 63)])


@inlined
def _visit(work: Work, board: Board, ply: int) -> int:
    """Count a node and put it on the path. Returns its key."""
    work.nodes += 1
    key = work.path[QUIET_LIMIT + ply] = key_of(board)
    return key


@compiled(int64(WORK, BOARD, int64, int64, int64))
def _take_best_by_score(work: Work, board: Board, ply: int, start: int, size: int) -> int:
    """Make each remaining candidate's rank the score that it leads to, and take the best."""
    side = 1 if board.turn == work.me else -1
    for at in range(start, size):
        move = work.candidates[ply, at] & MOVE_MASK
        child = play(board, move)
        key = _visit(work, child, ply + 1)
        score = result_score(work, child, ply + 1)
        if score == UNDECIDED:
            score = static_score(work, child, key)
        work.candidates[ply, at] = side * score << MOVE_BITS | move
    return take_best(work, ply, start, size)


@compiled(int64(WORK, BOARD, int64, int64, int64, int64, int64))
def search(work: Work, board: Board, depth: int, ply: int, alpha: int, beta: int, caller: int) -> int:
    """The board's score. It and the window are as `caller` sees them: 1 is the player, -1 the rest."""
    key = _visit(work, board, ply)
    check_limits(work)
    result = result_score(work, board, ply)
    if result != UNDECIDED:
        return caller * result
    # A line that ends in a capture gets one more ply, for a capture in reply. The root's own moves do
    # not: with blockers there are thousands, and they are all looked at whatever the limits.
    is_extension = depth == 0 and ply > 1 and board.quiet == 0 and board.hands == 0
    if (depth <= 0 and not is_extension) or ply >= MAX_PLY:
        return caller * static_score(work, board, key)
    side = 1 if board.turn == work.me else -1
    flip = side * caller
    if flip < 0:
        alpha, beta = -beta, -alpha

    # Near the quiet limit, the same board with another count is another matter.
    entry_key = key ^ board.quiet if depth >= quiet_moves_left(board) else key
    hint, known_depth, bound, known = probe(work, entry_key, ply)
    is_scout = beta - alpha == 1
    if is_scout and known_depth >= depth and bound & (AT_LEAST if known >= beta else AT_MOST):
        return flip * known

    best, best_move, floor = -INFINITY, hint, alpha
    static = side * static_score(work, board, key)
    if is_extension:
        if static >= beta or static + _CAPTURE_GAIN <= alpha:
            return flip * static
        best, alpha = static, max(alpha, static)
    elif is_scout and depth <= _DRIFT_DEPTH and abs(beta) < DECIDED and static - _DRIFT * depth >= beta:
        return flip * static

    size = list_candidates(work, board, ply, hint, is_extension)
    is_ranked = False
    for tried in range(min(size, _MOST_RECAPTURES) if is_extension else size):
        move = take_best(work, ply, tried, size)
        if depth >= _RANKING_DEPTH and not is_ranked and move != hint:
            move, is_ranked = _take_best_by_score(work, board, ply, tried, size), True
        # No move is left out until one has been found that does not lose.
        if best > -DECIDED:
            if is_ranked and tried >= 4 + 2 * depth:
                break
            hope = (work.candidates[ply, tried] >> MOVE_BITS) + _DRIFT * depth
            if is_ranked and hope <= alpha and abs(alpha) < DECIDED:
                best = max(best, hope)
                break
        child = play(board, move)
        remaining = depth - 1 - min(_reduction(depth, tried), max(depth - 1, 0))
        ceiling = alpha + 1 if tried else beta
        while True:
            score = search(work, child, remaining, ply + 1, alpha, ceiling, side)
            if work.is_stopped:
                return 0
            if score > alpha and remaining < depth - 1:
                remaining = depth - 1
            elif alpha < score < beta and ceiling < beta:
                ceiling = beta
            else:
                break
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if score >= beta:
                note_cutoff(work, board.turn, ply, move, max(depth, 1))
                break
    if not is_extension:
        bound = AT_LEAST if best >= beta else EXACT if best > floor else AT_MOST
        store(work, entry_key, ply, best_move, depth, bound, best)
    return flip * best


@compiled(int64(WORKSPACE, BOARD, int64, int64[:, ::1]))
def search_root(workspace: Workspace, board: Board, depth: int, choices: NDArray[np.int64]) -> int:
    """One pass over `choices`, whose rows are a move, a bias to add to its score, and that score.

    The best row goes to the top. Returns how many rows were finished. At depth 1 every score is exact.
    """
    work = workspace[0]
    _visit(work, board, 0)
    best = -INFINITY
    for at in range(len(choices)):
        child, bias = play(board, choices[at, 0]), choices[at, 1]
        alpha, score = -INFINITY, INFINITY
        if depth > 1 and at:
            alpha = best - bias if abs(best) < DECIDED else best
            remaining = max(depth - 1 - _reduction(depth, at) * 3 // 4, 1)
            score = search(work, child, remaining, 1, alpha, alpha + 1, 1)
        if score > alpha:
            score = search(work, child, depth - 1, 1, alpha, INFINITY, 1)
        if work.is_stopped:
            return at
        choices[at, 2] = score
        # No noise is worth a slower win or a quicker loss.
        bias = choices[at, 1] = bias if abs(score) < DECIDED else 0
        if score > alpha and score + bias > best:
            best = score + bias
            for column in range(3):
                value = choices[at, column]
                for row in range(at, 0, -1):
                    choices[row, column] = choices[row - 1, column]
                choices[0, column] = value
    return len(choices)

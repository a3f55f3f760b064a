"""Paranoid alpha-beta: the player searched for is one side, and both opponents together are the other."""

import numpy as np
from numba import int64
from numpy.typing import NDArray

from games.engine import QUIET_LIMIT
from games.search.kernel import BOARD, NONE, Board, capture_of, compiled, inlined, key_of, play
from games.search.tree.candidates import MOVE_BITS, MOVE_MASK, list_candidates, reward, take_best
from games.search.tree.limits import check_limits
from games.search.tree.scores import DECIDED, INFINITY, UNDECIDED, result_score, static_score
from games.search.tree.table import AT_LEAST, AT_MOST, EXACT, recall, remember
from games.search.tree.workspace import MAX_PLY, WORK, Work

_LOGS = np.log(np.maximum(np.arange(64), 1))
_REDUCTIONS = (100 * np.outer(_LOGS, _LOGS)).astype(np.int64)


@inlined
def _glance(work: Work, board: Board, ply: int) -> int:
    """Count a node, put it on the path, and return its result or else its static score."""
    work.nodes += 1
    key = work.path[QUIET_LIMIT + ply] = key_of(board)
    result = result_score(work, board, ply)
    return static_score(work, board, key) if result == UNDECIDED else result


@compiled(int64(WORK, BOARD, int64, int64, int64, int64, int64))
def search(work: Work, board: Board, depth: int, ply: int, alpha: int, beta: int, caller: int) -> int:
    """The board's score. It and the window are as `caller` sees them: 1 for the player, -1 for the others."""
    work.nodes += 1
    check_limits(work)
    key = work.path[QUIET_LIMIT + ply] = key_of(board)
    result = result_score(work, board, ply)
    if result != UNDECIDED:
        return caller * result
    knobs = work.knobs
    if depth <= -knobs[1] or ply >= MAX_PLY or (depth <= 0 and (board.hands or (board.quiet and knobs[2]))):
        return caller * static_score(work, board, key)
    side = 1 if board.turn == work.me else -1
    flip = side * caller
    if flip < 0:
        alpha, beta = -beta, -alpha

    # Near the quiet limit, the same board with another count is another matter.
    entry_key = key + board.quiet if board.quiet + depth >= QUIET_LIMIT else key
    hint, known_depth, bound, known = recall(work, entry_key, ply)
    is_scout = beta - alpha == 1
    if is_scout and known_depth >= depth and bound & (AT_LEAST if known >= beta else AT_MOST):
        return flip * known

    best, best_move, floor = -INFINITY, hint, alpha
    static = side * static_score(work, board, key)
    if depth <= 0:
        best = static
        if best >= beta or best + knobs[10] <= alpha:
            return flip * best
        alpha = max(alpha, best)
    elif is_scout and depth <= knobs[3] and abs(beta) < DECIDED and static - knobs[4] * depth >= beta:
        return flip * static

    size = list_candidates(work, board, ply, hint, depth <= 0)
    is_ranked = False
    has_capture = False
    for tried in range(size):
        move = take_best(work, ply, tried, size)
        if depth >= knobs[5] and not is_ranked and move != hint:
            is_ranked = True
            for at in range(tried, size):
                move = work.candidates[ply, at] & MOVE_MASK
                rank = side * _glance(work, play(board, move), ply + 1)
                work.candidates[ply, at] = rank << MOVE_BITS | move
            move = take_best(work, ply, tried, size)
        is_quiet = capture_of(move) == NONE
        has_capture |= not is_quiet
        if best > -DECIDED:
            if is_quiet and has_capture and (knobs[9] == 2 or (knobs[9] == 1 and side < 0 and board.red and board.yellow and board.blue)):
                continue
            if is_ranked and tried >= knobs[6] + knobs[11] * depth:
                break
            if is_ranked and tried and (work.candidates[ply, tried] >> MOVE_BITS) + knobs[12] * depth <= alpha and abs(alpha) < DECIDED:
                best = max(best, (work.candidates[ply, tried] >> MOVE_BITS) + knobs[12] * depth)
                break
            if not is_ranked and is_quiet and tried >= knobs[8] * depth:
                break
        child = play(board, move)
        reduction = _REDUCTIONS[min(depth, 63), min(tried + 1, 63)] * knobs[7] // 10000 if depth > 1 else 0
        remaining = depth - 1 - min(reduction, max(depth - 1, 0))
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
                reward(work, board.turn, ply, move, max(depth, 1))
                break
    if depth > 0:
        bound = AT_LEAST if best >= beta else EXACT if best > floor else AT_MOST
        remember(work, entry_key, ply, best_move, depth, bound, best)
    return flip * best


@compiled(int64(WORK, BOARD, int64, int64[:, ::1]))
def search_root(work: Work, board: Board, depth: int, choices: NDArray[np.int64]) -> int:
    """One pass over `choices`, whose rows are a move, a bias to add to its score, and that score.

    The best row goes to the top. Returns how many rows were finished. At depth 1 every score is exact.
    """
    work.path[QUIET_LIMIT] = key_of(board)
    best = -INFINITY
    for at in range(len(choices)):
        move, bias = choices[at, 0], choices[at, 1]
        child, alpha = play(board, move), best - bias if depth > 1 and at else -INFINITY
        score = INFINITY
        if alpha > -INFINITY:
            reduction = min(_REDUCTIONS[min(depth, 63), min(at + 1, 63)] * work.knobs[13] // 10000, depth - 2)
            score = search(work, child, depth - 1 - reduction, 1, alpha, alpha + 1, 1)
        if score > alpha:
            score = search(work, child, depth - 1, 1, alpha, INFINITY, 1)
        if work.is_stopped:
            return at
        choices[at, 2] = score
        # No whim is worth a slower win or a quicker loss.
        bias = choices[at, 1] = bias if abs(score) < DECIDED else 0
        if score > alpha and score + bias > best:
            best = score + bias
            for column in range(3):
                value = choices[at, column]
                for row in range(at, 0, -1):
                    choices[row, column] = choices[row - 1, column]
                choices[0, column] = value
    return len(choices)

"""Monte Carlo tree search, for three players: each seeks their own share, and the network judges leaves."""

import math

import numpy as np
from numba import int64
from numpy.typing import NDArray

from games.engine import QUIET_LIMIT
from games.search.kernel import BOARD, Board, compiled, count, inlined, key_of, play
from games.search.tree.candidates import MOVE_BITS, MOVE_MASK, list_candidates, take_best
from games.search.tree.evaluation import evaluate
from games.search.tree.features import order_of_play
from games.search.tree.limits import check_limits
from games.search.tree.scores import CONTEMPT, PER_LOGIT, alive_colours, is_drawn
from games.search.tree.workspace import MAX_PLY, TREE_SIZE, WORK, Node, Work

# How much a move that has been tried little is favoured, in shares of the point.
_CURIOSITY = 0.25
# A move that looks worse by this share gets 1/e of the attention. Some goes to all moves alike.
_TEMPERATURE, _EVEN_ATTENTION = 0.05, 0.1
# Below the root, only the moves that look best are kept.
_BREADTH = 14
# Around an even game, one point of score is this much of a share.
_SHARE_A_POINT = 2 / 9 / PER_LOGIT
_UNOPENED, _FINAL = 0, -1


@inlined
def _appraise(work: Work, node: Node, board: Board, ply: int) -> None:
    """Make `node` a leaf that holds each colour's share on `board`."""
    work.path[QUIET_LIMIT + ply] = key_of(board)
    alive = alive_colours(board)
    contenders = alive & (work.rivals | 1 << work.me)
    node.visits, node.size = 1, _UNOPENED if alive >> work.me & 1 else _FINAL
    if count(contenders) == 1 or is_drawn(work, board, ply):
        for colour in range(3):
            node.shares[colour] = (contenders >> colour & 1) / count(contenders)
        if count(contenders) > 1:
            node.shares[work.me] -= CONTEMPT * _SHARE_A_POINT
        node.size = _FINAL
        return
    evaluate(work, board)
    order, total = order_of_play(board), 1e-9
    for place in range(3):
        share = (alive >> order[place] & 1) / (1 + math.exp(-work.outputs[place]))
        node.shares[order[place]] = share
        total += share
    for colour in range(3):
        node.shares[colour] /= total


@inlined
def _apportion(work: Work, node: Node, turn: int) -> None:
    """Divide attention among the children of `node`, the first of which looks best."""
    children, total = range(node.first, node.first + node.size), 0.0
    best = work.tree[node.first].shares[turn] + work.tree[node.first].bias
    for at in children:
        child = work.tree[at]
        child.attention = math.exp(min((child.shares[turn] + child.bias - best) / _TEMPERATURE, 20))
        total += child.attention
    for at in children:
        child = work.tree[at]
        child.attention = (1 - _EVEN_ATTENTION) * child.attention / total + _EVEN_ATTENTION / node.size


@compiled(int64(WORK, BOARD, int64, int64, int64))
def _open(work: Work, board: Board, at: int, ply: int, free: int) -> int:
    """Give the leaf `at` its children, best first, from the node `free` on. Returns how many."""
    size = list_candidates(work, board, ply, 0, 0)
    work.nodes += size
    for number in range(size):
        trial, move = work.trials[number], work.candidates[ply, number] & MOVE_MASK
        trial.move, trial.bias = move, 0
        _appraise(work, trial, play(board, move), ply + 1)
        work.candidates[ply, number] = int(trial.shares[board.turn] * 1e6) << MOVE_BITS | number
    node = work.tree[at]
    node.first, node.size = free, min(size, _BREADTH)
    for place in range(node.size):
        work.tree[free + place] = work.trials[take_best(work, ply, place, size)]
    _apportion(work, node, board.turn)
    return int(node.size)


@inlined
def _most_promising(work: Work, node: Node, turn: int) -> int:
    curiosity, best, best_at = _CURIOSITY * math.sqrt(node.visits), -math.inf, 0
    for at in range(node.first, node.first + node.size):
        child = work.tree[at]
        promise = child.shares[turn] + child.bias + curiosity * child.attention / child.visits
        if promise > best:
            best, best_at = promise, at
    return best_at


@inlined
def _most_visited(work: Work, node: Node) -> int:
    best_at = int(node.first)
    for at in range(node.first, node.first + node.size):
        if work.tree[at].visits > work.tree[best_at].visits:
            best_at = at
    return best_at


@inlined
def _descend(work: Work, root: Board, free: int) -> int:
    """Follow the most promising line to a leaf, open it, and tell the line what that showed."""
    board, at, ply = root, 0, 0
    while work.tree[at].size > 0:
        at = _most_promising(work, work.tree[at], board.turn)
        board, ply = play(board, work.tree[at].move), ply + 1
        work.line[ply], work.path[QUIET_LIMIT + ply] = at, key_of(board)
    work.nodes += 1 + ply // 2
    if work.tree[at].size == _UNOPENED and ply < MAX_PLY and free + _BREADTH <= TREE_SIZE:
        at, free = free, free + _open(work, board, at, ply, free)
    for step in range(ply + 1):
        node = work.tree[work.line[step]]
        node.visits += 1
        for colour in range(3):
            node.shares[colour] += (work.tree[at].shares[colour] - node.shares[colour]) / node.visits
    return free


@compiled(int64(WORK, BOARD, int64[:, ::1]))
def explore(work: Work, board: Board, choices: NDArray[np.int64]) -> int:
    """Search `choices`, rows of a move, a bias and a score, best first, until a limit is reached.

    The first row becomes the move that was visited most, with its score. Returns the length of its line.
    """
    root = work.tree[0]
    root.visits, root.first, root.size, work.line[0] = 1, 1, len(choices), 0
    work.path[QUIET_LIMIT] = key_of(board)
    for row in range(len(choices)):
        child = work.tree[1 + row]
        child.move, child.bias = choices[row, 0], choices[row, 1] * _SHARE_A_POINT
        _appraise(work, child, play(board, child.move), 1)
    _apportion(work, root, board.turn)
    free = 1 + len(choices)
    check_limits(work)
    while not work.is_stopped:
        free = _descend(work, board, free)
        check_limits(work)
    node, depth = work.tree[_most_visited(work, root)], 1
    share = min(max(node.shares[work.me], 1e-4), 1 - 1e-4)
    choices[0, 0], choices[0, 2] = node.move, round(PER_LOGIT * math.log(share / (1 - share)))
    while node.size > 0:
        node, depth = work.tree[_most_visited(work, node)], depth + 1
    return depth

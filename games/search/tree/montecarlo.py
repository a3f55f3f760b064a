"""Monte Carlo tree search, for three players: each seeks their own share of the point."""

import math

import numpy as np
from numba import int64
from numpy.typing import NDArray

from games.engine import QUIET_LIMIT
from games.search.kernel import BOARD, Board, compiled, inlined, key_of, play
from games.search.tree.expansion import (
    BREADTH,
    FINAL,
    FULL,
    LEAF,
    PARTIAL,
    SHARE_A_POINT,
    expand,
    make_leaf,
    set_priors,
    spread,
)
from games.search.tree.limits import check_limits
from games.search.tree.scores import PER_LOGIT
from games.search.tree.workspace import MAX_PLY, TREE_SIZE, WORKSPACE, Node, Work, Workspace

# How much a move that has been tried little is favoured, in shares of the point.
_EXPLORATION = 0.22
_VISITS_FOR_FULL = 6


@inlined
def _most_promising(work: Work, node: Node, turn: int) -> int:
    exploration = _EXPLORATION * math.sqrt(node.visits) * spread(node.shares[turn])
    best, best_at = -math.inf, 0
    for at in range(node.first, node.first + node.size):
        child = work.tree[at]
        promise = child.shares[turn] + child.bias
        if child.state != FINAL:
            promise += exploration * child.prior / child.visits
        if promise > best:
            best, best_at = promise, at
    return best_at


@inlined
def _chosen(work: Work, node: Node, turn: int) -> int:
    """The child visited most, unless a final one is better. Of those: the quickest win, the slowest loss."""
    children, best, best_at, most = range(node.first, node.first + node.size), -math.inf, 0, 0
    for at in children:
        child = work.tree[at]
        if child.state != FINAL and child.visits > most:
            best, best_at, most = child.shares[turn] + child.bias, at, child.visits
    for at in children:
        child = work.tree[at]
        share = child.shares[turn]
        worth = 1000.0 - child.plies if share == 1 else share + child.bias + 1e-5 * child.plies
        if child.state == FINAL and worth > best:
            best, best_at = worth, at
    return best_at


@inlined
def _prove(work: Work, node: Node, turn: int) -> bool:
    """Make `node` final if its mover has a win, or if all its moves are final."""
    children, best, is_open = range(node.first, node.first + node.size), -math.inf, node.state != FULL
    for at in children:
        if work.tree[at].state == FINAL:
            best = max(best, work.tree[at].shares[turn])
        else:
            is_open = True
    if is_open and best < 1:
        return False
    # A mover who has nothing to gain may hand the game to either of the others.
    for colour in range(3):
        total, equals = 0.0, 0
        for at in children:
            if work.tree[at].state == FINAL and work.tree[at].shares[turn] == best:
                total, equals = total + work.tree[at].shares[colour], equals + 1
        node.shares[colour] = total / equals
    node.state, node.plies = FINAL, min(work.tree[_chosen(work, node, turn)].plies + 1, 127)
    return True


@inlined
def _simulate(work: Work, root: Board) -> None:
    """Follow the most promising line to a node that can grow, and tell the line what its children show."""
    board, at, ply = root, 0, 0
    has_room = work.tree_size + BREADTH <= TREE_SIZE
    while True:
        node = work.tree[at]
        work.line[ply], work.turns[ply] = at, board.turn
        if node.state == FINAL:
            break
        if node.state == LEAF or (node.state == PARTIAL and node.visits >= _VISITS_FOR_FULL and has_room):
            if has_room and ply < MAX_PLY:
                at = expand(work, board, at, ply)
            break
        at = _most_promising(work, node, board.turn)
        board, ply = play(board, work.tree[at].move), ply + 1
        work.path[QUIET_LIMIT + ply] = key_of(board)
    work.nodes += 1 + ply // 2
    is_proved = work.tree[at].state == FINAL
    for step in range(ply, -1, -1):
        node = work.tree[work.line[step]]
        node.visits += 1
        if node.state in (FINAL, LEAF):
            continue
        is_proved = is_proved and _prove(work, node, work.turns[step])
        if is_proved:
            at = work.line[step]
        else:
            for colour in range(3):
                node.shares[colour] += (work.tree[at].shares[colour] - node.shares[colour]) / node.visits


@compiled(int64(WORKSPACE, BOARD, int64[:, ::1]))
def explore(workspace: Workspace, board: Board, choices: NDArray[np.int64]) -> int:
    """Search `choices`, rows of a move, a bias and a score, until a limit is reached or the result is known.

    The first row becomes the chosen move, with its score; `work.shares` holds what it gives each colour.
    Returns the length of its line.
    """
    work = workspace[0]
    root = work.tree[0]
    root.visits, root.first, root.size, root.state = 1, 1, len(choices), FULL
    work.path[QUIET_LIMIT], work.tree_size = key_of(board), 1 + len(choices)
    for row in range(len(choices)):
        make_leaf(work, board, choices[row, 0], 1, 0)
        work.tree[1 + row] = work.trials[0]
        work.tree[1 + row].bias = choices[row, 1] * SHARE_A_POINT
    best = work.tree[set_priors(work, 0, board.turn)]
    for colour in range(3):
        root.shares[colour] = best.shares[colour]
    while root.state != FINAL:
        check_limits(work)
        if work.is_stopped:
            break
        _simulate(work, board)
    node, depth = root, 0
    while node.size > 0:
        node, depth = work.tree[_chosen(work, node, board.turn)], depth + 1
        board = play(board, node.move)
        if depth == 1:
            best = node
    for colour in range(3):
        work.shares[colour] = best.shares[colour]
    share = min(max(best.shares[work.me], 1e-4), 1 - 1e-4)
    choices[0, 0], choices[0, 2] = best.move, round(PER_LOGIT * math.log(share / (1 - share)))
    return depth

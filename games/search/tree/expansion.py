"""Grows the Monte Carlo tree. The network judges each new leaf: there are no random playouts."""

import math

import numpy as np
from numba import float64, int64
from numpy.typing import NDArray

from games.engine import QUIET_LIMIT
from games.search.kernel import (
    BOARD,
    Board,
    compiled,
    count,
    inlined,
    key_of,
    leaders,
    play,
    quiet_moves_left,
)
from games.search.tree.candidates import MOVE_BITS, MOVE_MASK, list_candidates, take_best
from games.search.tree.duels import UNKNOWN, duel_plies
from games.search.tree.evaluation import cached_logits
from games.search.tree.ordering import find_patterns
from games.search.tree.scores import PER_LOGIT, alive_colours, has_stopped
from games.search.tree.workspace import WORK, WORKSPACE, Node, Work, Workspace

# A node has no children, those of its likeliest moves, or the best of all its moves; or its shares are final.
LEAF, PARTIAL, FULL, FINAL = range(4)
# How many children a partial node has, and a full one below the root.
_FIRST_BREADTH, BREADTH = 6, 14
# A move that looks worse by this share gets 1/e of the prior. Some goes to all moves alike.
_TEMPERATURE, _EVEN_PRIOR = 0.06, 0.1
# Around an even game, one point of score is this much of a share.
SHARE_A_POINT = 2 / 9 / PER_LOGIT


@inlined
def _winners(work: Work, node: Node, board: Board, ply: int) -> int:
    """A bit for each colour that takes first place, or 0 if that is not known. Sets `node.plies`."""
    contenders = alive_colours(board) & (work.rivals | 1 << work.me)
    if count(contenders) == 1 or has_stopped(work, board, ply):
        return leaders(board.tally, contenders)
    plies = duel_plies(work, board)
    if plies == UNKNOWN:
        return 0
    if 0 < plies <= quiet_moves_left(board):
        node.plies = plies
        return 1 << board.turn if plies & 1 else contenders ^ 1 << board.turn
    node.plies = quiet_moves_left(board)
    return leaders(board.tally, contenders)


@compiled(int64(WORK, BOARD, int64, int64, int64))
def make_leaf(work: Work, parent: Board, move: int, ply: int, number: int) -> int:
    """Make `work.trials[number]` a leaf that holds each colour's share after `move`. Returns its state."""
    board, node = play(parent, move), work.trials[number]
    key = work.path[QUIET_LIMIT + ply] = key_of(board)
    work.nodes += 1
    node.move, node.visits, node.bias, node.size, node.plies = move, 1, 0, 0, 0
    alive, winners = alive_colours(board), _winners(work, node, board, ply)
    if winners:
        for colour in range(3):
            node.shares[colour] = (winners >> colour & 1) / count(winners)
        if count(winners) > 1 and winners >> work.me & 1:
            node.shares[work.me] -= work.contempt * SHARE_A_POINT
    else:
        logits, total = cached_logits(work, board, key), 1e-5
        for colour in range(3):
            node.shares[colour] = (alive >> colour & 1) / (1 + math.exp(-logits[colour]))
            total += node.shares[colour]
        for colour in range(3):
            node.shares[colour] /= total
    node.state = FINAL if winners else LEAF
    if not alive >> work.me & 1:
        # Second place is worth staying in for, though it has no share.
        node.state, node.shares[work.me] = FINAL, -work.contempt * SHARE_A_POINT / 2
    return int(node.state)


@inlined
def spread(share: float) -> float:
    """How much moves differ in share: 1 in an even game, and less where it is nearly won or lost."""
    return 0.3 + 1.5 * math.sqrt(max(share * (1 - share), 0.0))


@compiled(int64(WORK, int64, int64))
def set_priors(work: Work, parent: int, turn: int) -> int:
    """By how good each of the node's children looks. Returns the best."""
    node, total, best, best_at = work.tree[parent], 0.0, -math.inf, 0
    children = range(node.first, node.first + node.size)
    for at in children:
        if work.tree[at].shares[turn] + work.tree[at].bias > best:
            best, best_at = work.tree[at].shares[turn] + work.tree[at].bias, at
    temperature = _TEMPERATURE * spread(best)
    for at in children:
        child = work.tree[at]
        child.prior = math.exp((child.shares[turn] + child.bias - best) / temperature)
        total += child.prior
    for at in children:
        child = work.tree[at]
        child.prior = (1 - _EVEN_PRIOR) * child.prior / total + _EVEN_PRIOR / node.size
    return best_at


@inlined
def _has_child(work: Work, node: Node, move: int) -> bool:
    found = False
    for at in range(node.first, node.first + node.size):
        found |= work.tree[at].move == move
    return found


@compiled(int64(WORK, BOARD, int64, int64))
def expand(work: Work, board: Board, at: int, ply: int) -> int:
    """Make a leaf partial, or a partial node full. Returns its best child.

    Most nodes are visited too seldom to be worth the network's opinion of every move.
    """
    node, size, first = work.tree[at], list_candidates(work, board, ply, 0, 0), work.tree_size
    candidates = work.candidates[ply]
    if node.state == LEAF and size > _FIRST_BREADTH + 2:
        find_patterns(work, board, ply, size)
        work.nodes += size // 16
        for number in range(size):
            rank = int(work.network.order[work.patterns[number]] * 1e6)
            candidates[number] = rank << MOVE_BITS | candidates[number] & MOVE_MASK
        for place in range(_FIRST_BREADTH):
            make_leaf(work, board, take_best(work, ply, place, size), ply + 1, 0)
            work.tree[first + place] = work.trials[0]
        node.state, node.size = PARTIAL, _FIRST_BREADTH
    else:
        fresh = 0
        for number in range(size):
            move = candidates[number] & MOVE_MASK
            if not _has_child(work, node, move):
                make_leaf(work, board, move, ply + 1, fresh)
                candidates[fresh] = int(work.trials[fresh].shares[board.turn] * 1e6) << MOVE_BITS | fresh
                fresh += 1
        for place in range(node.size):
            work.tree[first + place] = work.tree[node.first + place]
        added = min(fresh, BREADTH - node.size)
        for place in range(added):
            work.tree[first + node.size + place] = work.trials[take_best(work, ply, place, fresh)]
        node.state, node.size = FULL, node.size + added
    node.first, work.tree_size = first, first + node.size
    return set_priors(work, at, board.turn)


@compiled(int64(WORKSPACE, BOARD, float64[:, ::1]))
def grade_moves(workspace: Workspace, board: Board, grades: NDArray[np.float64]) -> int:
    """For learning the move order. Adds to the row of each move's pattern: a grade up to 1, and 1."""
    work = workspace[0]
    node, size = work.tree[0], list_candidates(work, board, 0, 0, 0)
    node.first, node.size = 1, find_patterns(work, board, 0, size)
    for number in range(size):
        make_leaf(work, board, work.candidates[0, number] & MOVE_MASK, 1, 0)
        work.tree[1 + number] = work.trials[0]
    best = work.tree[set_priors(work, 0, board.turn)]
    for number in range(size):
        grades[work.patterns[number], 0] += (work.tree[1 + number].prior / best.prior) ** 2
        grades[work.patterns[number], 1] += 1
    return size

"""Drives the compiled search: Monte Carlo while three play, and alpha-beta once two are left."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from games.engine import COLOURS, QUIET_LIMIT, History
from games.search import kernel
from games.search.endgame.loaded import DUELS
from games.search.kernel import Board
from games.search.network import Network, shipped
from games.search.tree.alphabeta import search_root
from games.search.tree.evaluation import evaluate_in
from games.search.tree.expansion import grade_moves
from games.search.tree.montecarlo import explore
from games.search.tree.scores import DECIDED, PER_LOGIT, WIN
from games.search.tree.transpositions import board_key
from games.search.tree.workspace import LAYOUT, TABLE_SIZE, Workspace

MAX_DEPTH = 48
_UNLIMITED = 1 << 62
_DROPS_KEPT = 4
# When the opponents have this many marbles between them, this part of the limits goes on a forced win.
_WITHIN_REACH, _WIN_HUNT = 8, 0.2
# From this score on, proving the win matters as much as improving the average.
_FAR_AHEAD, _LONG_WIN_HUNT = 200, 0.5
_USUAL_NODES_A_SECOND = 2_000_000
# A bot plays on in an even game: it takes a draw only when it is behind by more than this.
CONTEMPT = 25
# What a move costs that puts the marbles back as they stood: more each time, up to a limit.
_SHUFFLE_COST, _MOST_SHUFFLE_COST = 15, 60
_DUEL_MARBLES = 6
_CACHE_LINE = 64


@dataclass(frozen=True)
class Root:
    """A board to search, the keys of those that led to it, and a bit for each colour that can still win.

    `stances` are the mover's marbles at each of their earlier turns.
    """

    board: Board
    earlier: Sequence[int] = ()
    contenders: int = 0b111
    stances: Sequence[int] = ()

    @classmethod
    def from_history(cls, history: History) -> "Root":
        turn, contenders = history.position.turn, history.contenders
        # A caretaker plays as if it could win. To the others, its captures are no lead to catch up with.
        capturers = [colour for colour in history.capturers if colour is turn or colour in contenders]
        tally = kernel.to_tally(history.ending, capturers)
        boards = [kernel.to_board(position, tally) for position in history.earlier]
        return cls(
            kernel.to_board(history.position, tally),
            [board_key(board) for board in boards],
            sum(1 << colour for colour in contenders),
            [board[turn] for board in boards if board.turn == turn],
        )


@dataclass(frozen=True)
class Limits:
    """The search ends at whichever comes first, but it always looks one move ahead.

    `depth` binds alpha-beta alone.
    """

    nodes: int | None = None
    seconds: float | None = None
    depth: int = MAX_DEPTH
    clock: int = time.CLOCK_MONOTONIC


@dataclass(frozen=True)
class SearchResult:
    """`shares` is what each colour can expect of the point after the move."""

    code: int
    depth: int
    score: int
    nodes: int
    shares: tuple[float, ...] = ()


# Its former name.
Found = SearchResult


def share_of(score: int) -> float:
    """A score as the player's expected share of the point."""
    return 0.5 + 0.5 * math.tanh(score / PER_LOGIT / 2)


class Searcher:
    """Owns a search's memory, about 90 MB at most. Use it on one thread at a time."""

    def __init__(
        self, network: Network | None = None, *, contempt: int = CONTEMPT, knows_duels: bool = True
    ) -> None:
        # The network is quicker when its rows start on cache lines.
        memory = np.zeros(LAYOUT.itemsize + _CACHE_LINE, np.uint8)
        self._workspace = memory[-memory.ctypes.data % _CACHE_LINE :][: LAYOUT.itemsize].view(LAYOUT)
        self._work = self._workspace[0]
        self._work["contempt"] = contempt
        self._duels = DUELS.get() if knows_duels else None
        if self._duels:
            self._work["duels"] = np.frombuffer(self._duels, np.uint8).ctypes.data
        self._work["network"] = shipped() if network is None else network
        self._stack = kernel.move_stack(1)

    def moves(self, board: Board) -> NDArray[np.int32]:
        return self._stack[: kernel.generate(board, self._stack, 0)].copy()

    def describe(self, board: Board) -> tuple[int, NDArray[np.float32]]:
        """The board's phase, and the network's inputs."""
        return evaluate_in(self._workspace, board), self._work["inputs"].copy()

    def static_scores(self, board: Board) -> list[int]:
        """The network's scores for the players in their order of play."""
        evaluate_in(self._workspace, board)
        return [int(PER_LOGIT * logit) for logit in self._work["outputs"]]

    def grade_moves(self, board: Board, grades: NDArray[np.float64]) -> None:
        """Add to a row of `grades` for each move's pattern: how good the move looks, from 0 to 1, and 1."""
        self._prepare(Root(board), Limits(nodes=1))
        grade_moves(self._workspace, board, grades)

    def search(
        self,
        root: Root,
        limits: Limits,
        *,
        among: Sequence[int] | None = None,
        noise: float = 0,
        rng: np.random.Generator | None = None,
        whim: float = 0,
    ) -> SearchResult:
        """The best move of a running game, or the best `among` some.

        With `noise`, each move's score is misjudged by about that much, so that a move is the likelier
        to be chosen the nearer it is to the best. `whim` is its former name.
        """
        started = time.clock_gettime_ns(limits.clock)
        work = self._prepare(root, limits)
        moves = self.moves(root.board) if among is None else among
        choices = np.zeros((len(moves), 3), np.int64)
        choices[:, 0] = moves
        if (noise := noise or whim) and rng:
            # One draw for each step, or a capture would be favoured for its many forms.
            steps = choices[:, 0] & 0xFFF
            choices[:, 1] = rng.gumbel(0, noise, len(steps))[np.sort(steps).searchsorted(steps)]
        if root.stances and among is None:
            choices[:, 1] -= _shuffle_costs(root, choices[:, 0])
        search_root(self._workspace, root.board, 1, choices)
        choices = _shortlist(choices, root.board)

        marbles = _opponents_marbles(root.board)
        if self._duels and _is_duel(root.board):
            return _scored(work, root.board, choices, 1)
        if not all(marbles):
            _allow(work, limits, started)
            return _deepen(self._workspace, root.board, choices, limits.depth)
        # Averages can hide a narrow forced win, so where one is in reach alpha-beta looks for it first.
        if sum(marbles) <= _WITHIN_REACH or choices[0, 2] >= DECIDED:
            _allow(work, limits, started, _LONG_WIN_HUNT if choices[0, 2] >= _FAR_AHEAD else _WIN_HUNT)
            if (found := _deepen(self._workspace, root.board, choices.copy(), limits.depth)).score >= DECIDED:
                return found
        _allow(work, limits, started)
        depth = explore(self._workspace, root.board, choices)
        return SearchResult(
            int(choices[0, 0]), depth, int(choices[0, 2]), int(work["nodes"]), tuple(work["shares"].tolist())
        )

    def _prepare(self, root: Root, limits: Limits) -> np.void:
        work: np.void = self._work
        expected = limits.nodes or int((limits.seconds or 1) * _USUAL_NODES_A_SECOND)
        size = min(TABLE_SIZE, 1 << (expected // 2).bit_length())
        # Untouched pages of a new searcher are zero already, and cost neither time nor memory.
        if work["nodes"]:
            work["table"][: work["table_mask"] + 1] = 0
            work["step_history"] = work["capture_history"] = work["killers"] = work["path"] = 0
        work["table_mask"] = size - 1
        work["me"], work["rivals"] = root.board.turn, root.contenders & ~(1 << root.board.turn)
        work["nodes"] = work["is_stopped"] = 0
        work["max_nodes"] = work["next_check"] = work["deadline"] = _UNLIMITED
        work["clock"] = limits.clock
        earlier = root.earlier[-QUIET_LIMIT:]
        work["path"][QUIET_LIMIT - len(earlier) : QUIET_LIMIT] = earlier
        return work


def _opponents_marbles(board: Board) -> list[int]:
    """On the board and in hand. Called from Python, the kernel's own would compile during a search."""
    others = COLOURS[board.turn].others
    return [board[colour].bit_count() + (board.hands >> 4 * colour & 15) for colour in others]


def _is_duel(board: Board) -> bool:
    marbles = board.red | board.yellow | board.blue
    return marbles.bit_count() == _DUEL_MARBLES and not board.hands and not board.has_drops


def _shuffle_costs(root: Root, moves: NDArray[np.int64]) -> NDArray[np.int64]:
    own = root.board[root.board.turn]
    returns = len(root.stances) + 1 - len({own, *root.stances})
    after = own ^ 1 << (moves & 63) ^ 1 << (moves >> 6 & 63)
    is_return = (after[:, None] == root.stances).any(axis=1) & (moves >> 12 & 63 == kernel.NONE)
    costs: NDArray[np.int64] = is_return * min(_SHUFFLE_COST * (returns + 1), _MOST_SHUFFLE_COST)
    return costs


def _allow(work: np.void, limits: Limits, started: int, part: float = 1) -> None:
    """Let the search run until it has used this part of its limits."""
    work["is_stopped"] = work["next_check"] = 0
    if limits.nodes is not None:
        work["max_nodes"] = round(part * limits.nodes)
    if limits.seconds is not None:
        work["deadline"] = started + round(part * limits.seconds * 1e9)


def _scored(work: np.void, board: Board, choices: NDArray[np.int64], depth: int) -> SearchResult:
    """Alpha-beta's choice. What the mover does not get is left to the opponents."""
    score = int(choices[0, 2])
    shares, marbles = [share_of(score)] * 3, _opponents_marbles(board)
    for colour, count in zip(COLOURS[board.turn].others, marbles, strict=True):
        shares[colour] = (1 - shares[board.turn]) * count / sum(marbles)
    return SearchResult(int(choices[0, 0]), depth, score, int(work["nodes"]), tuple(shares))


def _deepen(workspace: Workspace, board: Board, choices: NDArray[np.int64], deepest: int) -> SearchResult:
    """Alpha-beta, one ply deeper each time."""
    depth = 1
    while depth < deepest and not _is_settled(int(choices[0, 2]), depth):
        if search_root(workspace, board, depth + 1, choices) < len(choices):
            break
        depth += 1
    return _scored(workspace[0], board, choices, depth)


def _is_settled(score: int, depth: int) -> bool:
    """A win counts once the search has gone well past it: reductions may hide a quicker one."""
    return score >= DECIDED and depth >= 2 * (WIN - score) - 1


def _shortlist(choices: NDArray[np.int64], board: Board) -> NDArray[np.int64]:
    """The choices from the best down, with only the best few drops of each capture."""
    choices = choices[np.argsort(-choices[:, 1] - choices[:, 2], kind="stable")]
    if not board.has_drops:
        return choices
    captures = choices[:, 0] & 0x3FFFF
    grouped = np.argsort(captures, kind="stable")
    place = np.arange(len(choices)) - np.searchsorted(captures[grouped], captures[grouped])
    return choices[np.sort(grouped[place < _DROPS_KEPT])]

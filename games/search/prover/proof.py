"""The prover as Python sees it: situations in, answers out."""

from functools import lru_cache

import numpy as np

from games.engine import Colour, Hole, Move, Position
from games.search import kernel
from games.search.prover import tree
from games.search.prover.goal import MAX_WITHIN, Answer, GoalKind, Outcome, Situation

_UNLIMITED = 1 << 56
_KINDS = {kind: number for number, kind in enumerate(GoalKind)}
# Most proofs are so short that converting would take longer, and the same values come up again and again.
_board_of = lru_cache(maxsize=8)(kernel.to_board)
_move_of = lru_cache(maxsize=4096)(kernel.from_code)


class TooDeep(Exception):
    """The proof needs more positions than it was allowed."""


class Prover:
    """Owns a proof's memory, about 4 MB. Use it on one thread at a time, with the solver to move.

    Every method raises TooDeep once the allowance is spent.
    """

    def __init__(self) -> None:
        self._work = np.zeros(1, tree.LAYOUT)[0]
        self._moves = kernel.move_stack(3 * MAX_WITHIN + 4)
        self.allow(None)

    @property
    def nodes(self) -> int:
        """How many positions have been looked at."""
        return int(self._work["nodes"])

    def allow(self, nodes: int | None) -> None:
        """Limit the positions to look at from now on."""
        self._work["max_nodes"] = _UNLIMITED if nodes is None else self.nodes + nodes

    def moves(self, position: Position) -> list[Move]:
        """The legal moves, in an order that does not depend on the kernel's layout."""
        end = kernel.generate(_board_of(position), self._moves, 0)
        return sorted(map(_move_of, self._moves[:end].tolist()), key=str)

    def correct_steps(self, situation: Situation, most: int) -> int:
        """How many steps keep the goal forced, with one capture or another. It stops counting at `most`."""
        goal, board = situation.goal, self._aim(situation)
        found = tree.correct_steps(self._work, self._moves, 0, board, goal.count, goal.within, most)
        return self._checked(found)

    def is_forced(self, situation: Situation) -> bool:
        return self.correct_steps(situation, 1) > 0

    def is_correct(self, situation: Situation, move: Move) -> bool:
        goal, board, code = situation.goal, self._aim(situation), kernel.to_code(move)
        verdict = tree.keeps(self._work, self._moves, 0, board, code, goal.count, goal.within)
        return self._checked(verdict) == tree.YES

    def answer(self, situation: Situation, move: Move) -> Answer:
        """The verdict on a legal move. The same question always gets the same replies."""
        after = situation.after(move)
        if after.outcome is not Outcome.OPEN:
            return Answer(move, after.outcome is Outcome.MET)
        is_correct = self.is_correct(situation, move)
        replies = self.replies(after, is_forced=is_correct)
        return Answer(move, is_correct, replies, int(self._work["length"]))

    def replies(self, situation: Situation, *, is_forced: bool) -> tuple[Move, ...]:
        """With an opponent to move: the most stubborn moves up to the solver's turn, or the refutation."""
        work, goal, board = self._work, situation.goal, self._aim(situation)
        self._checked(tree.choose_replies(work, self._moves, board, goal.count, goal.within, is_forced))
        return tuple(_move_of(int(code)) for code in (work["first"], work["second"]) if code != tree.NO_REPLY)

    def _aim(self, situation: Situation) -> kernel.Board:
        self._work["me"], self._work["kind"] = situation.solver, _KINDS[situation.goal.kind]
        return _board_of(situation.position)

    def _checked(self, result: int) -> int:
        if self._work["nodes"] > self._work["max_nodes"]:
            raise TooDeep
        return result


def capturing_holes(position: Position, colour: Colour, victim: Colour | None = None) -> frozenset[Hole]:
    """Where `colour`, if it were to move, could land to capture; from `victim`, if one is named."""
    board = _board_of(position)
    holes = tree.strikes(board, int(colour), kernel.ALL if victim is None else board[victim], 0)
    return kernel.from_mask(holes) if holes else frozenset()

"""Wins in a duel that are too long to search. The endgame table is their proof, in any process."""

import logging

from games.engine import Move, Position, legal_moves
from games.engine.triads import completing_holes
from games.search import endgame
from games.search.endgame import Verdict
from games.search.endgame.choices import Duels, worth
from games.search.endgame.table import DamagedTable
from games.search.prover.goal import Answer, Kind, Outcome, Situation
from games.service.problems import Unavailable
from games.text.refusals.puzzles import NO_TABLE

logger = logging.getLogger(__name__)

# Up to here, a duel is searched like any other puzzle.
LONGEST_SEARCHED = 4


class _ServedDuels(Duels):
    """For a web process. A damaged table is refused for now, since a worker replaces it."""

    def read_block(self, block: int) -> bytearray:
        try:
            return super().read_block(block)
        except DamagedTable as fault:
            logger.warning("%s", fault)
            raise Unavailable(NO_TABLE(), retry_after=60) from None


DUELS = _ServedDuels()


def is_long_duel(start: Situation) -> bool:
    goal = start.goal
    return goal.kind is Kind.WIN and goal.within > LONGEST_SEARCHED and endgame.is_duel(start.position)


def best_first(position: Position, choices: dict[Move, Verdict]) -> list[Move]:
    """Between equals, the move that a player would think of: a block, and then a threat."""
    own = position.marbles[position.turn]
    needed = {hole for other in position.turn.others for hole in completing_holes(position.marbles[other])}
    best, empty = max(map(worth, choices.values())), position.empty

    def rank(move: Move) -> tuple[int, bool, int]:
        if (value := worth(choices[move])) < best or move.to is None:
            return -value, True, 0
        threats = completing_holes(own - {move.origin} | {move.to}) & (empty | {move.origin})
        return -value, move.to not in needed, -len(threats)

    return sorted(choices, key=rank)


class DuelProver:
    """Answers as `Prover` does, for the goal to win a duel."""

    def __init__(self, duels: Duels) -> None:
        self._duels = duels
        self._last: tuple[Position, dict[Move, Verdict]] | None = None

    def _choices(self, position: Position) -> dict[Move, Verdict]:
        last = self._last
        if last is None or last[0] != position:
            last = self._last = position, self._duels.choices(position)
        return last[1]

    def allow(self, nodes: int | None) -> None:
        """Nothing is searched, so there is nothing to limit."""

    def moves(self, position: Position) -> list[Move]:
        return sorted(legal_moves(position), key=str)

    def correct_steps(self, situation: Situation, most: int) -> int:
        moves = self._choices(situation.position)
        return min(len({move.step for move in moves if self.is_correct(situation, move)}), most)

    def is_forced(self, situation: Situation) -> bool:
        return self.correct_steps(situation, 1) > 0

    def is_correct(self, situation: Situation, move: Move) -> bool:
        """Whether the goal is forced after anybody's move."""
        plies = self._choices(situation.position)[move].plies
        is_solvers = situation.position.turn is situation.solver
        return plies % 2 == is_solvers and 0 < plies <= 2 * situation.goal.within

    def answer(self, situation: Situation, move: Move) -> Answer:
        after = situation.after(move)
        if after.outcome is not Outcome.OPEN:
            return Answer(move, after.outcome is Outcome.MET)
        is_correct, choices = self.is_correct(situation, move), self._duels.choices(after.position)
        reply = best_first(after.position, choices)[0]
        return Answer(move, is_correct, (reply,), choices[reply].plies // 2 if is_correct else 0)

    def replies(self, situation: Situation, *, is_forced: bool) -> tuple[Move, ...]:
        return (self.quickest(situation),)

    def quickest(self, situation: Situation) -> Move:
        return best_first(situation.position, self._choices(situation.position))[0]

"""The facts about one move of a line, from which its sentences are chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from games.engine import Colour, Hole, Move, Position, play_unchecked
from games.engine.triads import Run
from games.search.prover.goal import Kind, Outcome, Situation
from games.text import Sentence, Wording
from games.text import explanations as text
from puzzles.explanations.strikes import Strike, threats, triad_of


def named(run: Run) -> Sentence:
    return text.TRIADS[run.size](holes=str(run))


def is_exposed(situation: Situation) -> bool:
    """Whether losing a marble would lose the puzzle."""
    return situation.goal.kind.forbids_losses or situation.position.is_flying(situation.solver)


@dataclass(frozen=True)
class Ply:
    """`sequels` are ways in which play goes on after the move, its own line's first.

    `danger` is the line that the key of a defence averts. In a line that `fails`, the solver's moves are
    credited with no purpose.
    """

    before: Situation
    move: Move
    sequels: Sequence[Sequence[Move]] = ()
    danger: Sequence["Ply"] = ()
    fails: bool = False

    @cached_property
    def after(self) -> Situation:
        return self.before.after(self.move)

    @property
    def mover(self) -> Colour:
        return self.before.position.turn

    @property
    def is_solvers(self) -> bool:
        return self.mover is self.before.solver

    @property
    def sides(self) -> list[Colour]:
        """The victim of its capture, and the mover's other opponent."""
        marbles = self.before.position.marbles
        return sorted(self.mover.others, key=lambda colour: self.move.capture not in marbles[colour])

    @cached_property
    def threats(self) -> dict[Hole, Strike]:
        """The solver's in an attack, and an opponent's if the move adds to them."""
        before, after, solver = self.before.position, self.after, self.before.solver
        is_attack = after.goal.kind is not Kind.DEFEND
        if after.outcome is not Outcome.OPEN:
            return {}
        if self.is_solvers:
            return threats(after.position, solver) if is_attack or self._strikes_back else {}
        if not is_exposed(after) or after.goal.within <= is_attack:
            return {}
        found = threats(after.position, self.mover, solver)
        return found if found.keys() - threats(before, self.mover, solver).keys() else {}

    @cached_property
    def stopped(self) -> list[tuple[Colour, Strike]]:
        """The other side's threats that it stops, as far as they bear on the goal."""
        before, after, solver = self.before, self.after, self.before.solver
        if after.outcome is not Outcome.OPEN:
            return []
        sides: list[tuple[Colour, Colour | None]]
        if self.is_solvers:
            sides = [(other, solver) for other in solver.others if is_exposed(before)]
        else:
            sides = [] if before.goal.kind is Kind.DEFEND else [(solver, None)]
        return [
            (attacker, strike)
            for attacker, victim in sides
            if after.position.marbles[attacker]
            for hole, strike in threats(before.position, attacker, victim).items()
            if hole not in threats(after.position, attacker, victim)
        ]

    @property
    def feared(self) -> Iterator[tuple[Colour, Run]]:
        """The Triads that the opponents make or threaten in the danger."""
        for ply in self.danger:
            if not ply.is_solvers:
                run = None if ply.move.capture is None else triad_of(ply.before.position, ply.move)
                for each in filter(None, [run, *(strike.run for strike in ply.threats.values())]):
                    yield ply.mover, each

    def later(self, sequel: Sequence[Move] | None = None) -> Iterator[tuple[Position, Move]]:
        """The moves of a sequel, by default its own line's, each with the position before it."""
        position = self.after.position
        for move in next(iter(self.sequels), ()) if sequel is None else sequel:
            yield position, move
            position = play_unchecked(position, move)

    def say(self, wording: Wording, **values: object) -> Sentence:
        return wording(mover=self.mover, move=str(self.move), **values)

    @property
    def _strikes_back(self) -> bool:
        """A sound move that neither captures nor stops a threat, and the solver's next is a capture."""
        if self.fails or self.move.capture is not None or self.stopped:
            return False
        own = (move for position, move in self.later() if position.turn is self.mover)
        return next(own, self.move).capture is not None

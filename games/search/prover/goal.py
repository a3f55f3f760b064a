"""What a puzzle asks, and how far a solver has come with it."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum

from games.engine import Colour, Move, Position, RulesError, play_unchecked

MAX_WITHIN = 8


class InvalidGoal(RulesError):
    """A goal that makes no sense, or none in its position."""


class GoalKind(StrEnum):
    CAPTURE = "capture"
    DEFEND = "defend"
    ELIMINATE = "eliminate"
    WIN = "win"

    @property
    def forbids_losses(self) -> bool:
        return self in (GoalKind.CAPTURE, GoalKind.DEFEND)


# Its former name.
Kind = GoalKind


@dataclass(frozen=True)
class Goal:
    """`within` counts the solver's own moves. `count` is 1 to eliminate, and 0 to defend or win."""

    kind: GoalKind
    count: int
    within: int

    @classmethod
    def of(cls, kind: GoalKind, within: int, count: int | None = None) -> "Goal":
        """Raises InvalidGoal."""
        if not 1 <= within <= MAX_WITHIN:
            raise InvalidGoal(f"within is from 1 to {MAX_WITHIN} moves, not {within}")
        if kind is not GoalKind.CAPTURE:
            if count not in (None, 0, 1):
                raise InvalidGoal(f"only a capture goal has a count: leave it empty to {kind}")
            return cls(kind, int(kind is GoalKind.ELIMINATE), within)
        if count is None or not 1 <= count <= within:
            raise InvalidGoal(f"a capture goal needs a count from 1 to its number of moves, {within}")
        return cls(kind, count, within)

    def __str__(self) -> str:
        moves = "one move" if self.within == 1 else f"{self.within} moves"
        match self.kind:
            case GoalKind.CAPTURE:
                return f"capture {'a marble' if self.count == 1 else f'{self.count} marbles'} in {moves}"
            case GoalKind.DEFEND:
                return f"lose no marble for {moves}"
            case GoalKind.ELIMINATE:
                return f"knock an opponent out in {moves}"
        return f"win in {moves}"


class Outcome(Enum):
    OPEN = "open"
    MET = "met"
    MISSED = "missed"


@dataclass(frozen=True)
class Situation:
    """A position in a puzzle. `goal` is what is left to do."""

    position: Position
    goal: Goal
    solver: Colour
    outcome: Outcome = Outcome.OPEN

    @classmethod
    def start(cls, position: Position, goal: Goal) -> "Situation":
        """Raises InvalidGoal."""
        if len(position.survivors) < 2:
            raise InvalidGoal("the game is over in this position")
        return cls(replace(position, quiet=0), goal, position.turn)

    @property
    def needs_search(self) -> bool:
        """Whether the solver's next move is judged by what may follow it. The last of an attack is not."""
        return self.outcome is Outcome.OPEN and (self.goal.within > 1 or self.goal.kind is GoalKind.DEFEND)

    def after(self, *moves: Move) -> "Situation":
        """After legal moves, whoever makes them. An outcome stands once it is reached."""
        situation = self
        for move in moves:
            situation = situation._after(move)
        return situation

    def _after(self, move: Move) -> "Situation":
        before, goal = self.position, self.goal
        position = play_unchecked(before, move)
        if self.outcome is not Outcome.OPEN:
            return Situation(position, goal, self.solver, self.outcome)
        outcome = Outcome.OPEN
        if before.turn is self.solver:
            counts = move.capture is not None and goal.kind is GoalKind.CAPTURE
            goal = Goal(goal.kind, goal.count - counts, goal.within - 1)
            left = len(position.survivors)
            knocks_out = goal.kind is GoalKind.ELIMINATE and left < len(before.survivors)
            if left == 1 or knocks_out or (counts and not goal.count):
                outcome = Outcome.MET
            elif not goal.within and goal.kind is not GoalKind.DEFEND:
                outcome = Outcome.MISSED
        elif move.capture in before.marbles[self.solver] and (
            goal.kind.forbids_losses or not position.marbles[self.solver]
        ):
            outcome = Outcome.MISSED
        elif not goal.within and position.turn is self.solver:
            outcome = Outcome.MET
        return Situation(position, goal, self.solver, outcome)


@dataclass(frozen=True)
class Answer:
    """Whether a move keeps the goal forced, and the most stubborn replies to it, or else its refutation.

    `length` is how many more moves the solver needs after a correct one.
    """

    move: Move
    is_correct: bool
    replies: tuple[Move, ...] = ()
    length: int = 0

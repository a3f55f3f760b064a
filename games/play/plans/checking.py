"""Whether a plan can be played at all: for each of its lines, looks for one game that fits it."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from games.engine import Colour, Ending, History, IllegalMove, Move, Position, play_unchecked
from games.engine.moves import generate
from games.engine.referee import resolve
from games.play.problems import IllegalPlan
from games.service.problems import Invalid
from games.text.refusals import plans as refusals

# Positions to try for one line before it is refused, and for the whole plan before the rest is let through.
# Letting through is safe, because every move is checked again when it is played.
_TRIES_A_LINE = 200
_TRIES_A_PLAN = 2000


class PlanEntry(NamedTuple):
    move: Move | None  # None is "any move"
    is_own: bool


class Checker:
    def __init__(self, owner: Colour, ending: Ending) -> None:
        self._owner, self._ending = owner, ending
        self._tries = self._line_limit = 0
        self._furthest: tuple[int, Exception] | None = None

    def check(self, position: Position, lines: Iterable[Sequence[PlanEntry]]) -> None:
        """Raises Invalid, for the point at which a line could go no further."""
        for line in lines:
            if self._tries > _TRIES_A_PLAN:
                return
            self._furthest, self._line_limit = None, self._tries + _TRIES_A_LINE
            if not self._fits(position, line, 0) and self._furthest:
                raise self._furthest[1]

    def _fits(self, position: Position, line: Sequence[PlanEntry], at: int) -> bool:
        if at == len(line):
            return True
        self._tries += 1
        if self._tries > self._line_limit:
            return False
        try:
            moves = self._choices(position, line, at)
        except Invalid as error:
            if self._furthest is None or at > self._furthest[0]:
                self._furthest = at, error
            return False
        return any(self._fits(play_unchecked(position, move), line, at + 1) for move in moves)

    def _choices(self, position: Position, line: Sequence[PlanEntry], at: int) -> list[Move]:
        move, is_own = line[at]
        # A reply that is left open may capture, which puts the ending off.
        is_exact = all(step.move for step in line[:at])
        if position.is_over or (is_exact and History.from_position(position, self._ending).result):
            raise IllegalPlan(refusals.PAST_THE_END)
        if (position.turn is self._owner) != is_own:
            raise Invalid(refusals.TOO_FEW_MOVES if is_own else refusals.TOO_MANY_MOVES)
        if move is None:
            return _likely_replies(position, [step.move for step in line[at:] if step.move])
        try:
            return [resolve(position, move)]
        except IllegalMove as error:
            before = " ".join(str(step.move or "any") for step in line[:at])
            why = refusals.ILLEGAL_AFTER if before else refusals.ILLEGAL
            raise IllegalPlan(why(move=str(move), moves=before, reason=error)) from None


def _likely_replies(position: Position, later: list[Move]) -> list[Move]:
    """A few moves to stand for "any": those that the later moves rely on, then those that keep out of it."""
    to_fill = {hole for move in later for hole in (move.origin, move.capture)} & position.empty
    to_clear = {move.to for move in later} - position.empty
    named = {hole for move in later for hole in move} - {None}
    moves = list(islice(generate(position), 150))
    needed = [move for move in moves if move.to in to_fill or move.origin in to_clear - {None}]
    harmless = [move for move in moves if move.capture is None and named.isdisjoint(move)]
    return [*needed[:3], *(harmless[:1] + harmless[1:][-1:] or moves[:1])]

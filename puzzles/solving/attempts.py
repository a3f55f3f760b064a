"""Attempts, hints and giving up. Each request carries the solver's moves so far, so none needs a session."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine import NAMES, Move, Position
from games.engine.moves import generate
from games.engine.referee import resolve
from games.search.prover.goal import Answer, Outcome, Situation
from games.service.problems import Invalid
from games.text import Sentence
from games.text import puzzles as text
from games.text.refusals import puzzles as refusals
from puzzles.explanations import failures, reasons
from puzzles.explanations.lines import ToldLine, lines_of
from puzzles.explanations.themes import Theme
from puzzles.models import Attempt, Puzzle, Run
from puzzles.proofs import lookup
from puzzles.solving import course, results, streaks
from puzzles.solving.visitors import Reader, Visitor


class MoveAfterSolved(Invalid):
    code = "illegal_move"


@dataclass(frozen=True)
class AttemptContext:
    """Who is solving which puzzle, and in which streak if any."""

    puzzle: Puzzle
    player: Reader | None = None
    streak: Run | None = None
    is_retry: bool = False
    in_course: bool = False

    @property
    def is_practice(self) -> bool:
        """Unrated. Naming a streak or the course does not make any other puzzle so."""
        if self.streak and self.streak.puzzle_id == self.puzzle.pk:
            return True
        return self.in_course and course.includes(self.puzzle)


@dataclass(frozen=True)
class CheckedMove:
    """One of the solver's moves, between the situation before it and the one after its replies."""

    before: Situation
    answer: Answer
    after: Situation

    @property
    def status(self) -> str:
        if not self.answer.is_correct:
            return "wrong"
        return "solved" if self.after.outcome is Outcome.MET else "correct"


@dataclass(frozen=True)
class Recorded:
    """The solver's records after a request. `is_rated` if that request ended the rated attempt."""

    streak: Run | None
    attempt: Attempt | None = None
    is_rated: bool = False
    # Visitors have one too.
    outcome: str | None = None


@dataclass(frozen=True)
class Verdict:
    """On the solver's moves, up to the first wrong one."""

    puzzle: Puzzle
    checked: Sequence[CheckedMove]
    recorded: Recorded

    @property
    def status(self) -> str:
        return self.checked[-1].status

    @property
    def moves(self) -> list[Move]:
        return [one.answer.move for one in self.checked]

    @property
    def correct_moves(self) -> Sequence[CheckedMove]:
        return self.checked[:-1] if self.status == "wrong" else self.checked

    @property
    def replies(self) -> tuple[Move, ...]:
        return self.checked[-1].answer.replies

    @property
    def position(self) -> Position:
        return self.checked[-1].after.position

    @property
    def explanation(self) -> Sentence | None:
        if self.status == "wrong":
            return failures.why_it_fails(self.checked[-1].before, self.checked[-1].answer)
        if self.status == "solved":
            return reasons.why_it_works(
                self.checked[0].before, full_line(self.checked), self.puzzle.other_lines()
            )
        return None

    @property
    def lines(self) -> list[ToldLine] | None:
        return _lines(self.puzzle, full_line(self.checked)) if self.status == "solved" else None

    @property
    def themes(self) -> list[Theme] | None:
        return self.puzzle.theme_list if self.status == "solved" else None


@dataclass(frozen=True)
class Hint:
    marble: str | None
    move: Move | None
    text: Sentence
    recorded: Recorded


@dataclass(frozen=True)
class Solution:
    line: list[Move]
    explanation: Sentence
    themes: list[Theme]
    recorded: Recorded
    lines: list[ToldLine]


def attempt(context: AttemptContext, moves: Sequence[str]) -> Verdict:
    """Raises MalformedMove, IllegalMove, MoveAfterSolved or Pending, none of which counts as a failure."""
    checked = _check(context.puzzle, moves)
    status = checked[-1].status
    recorded = Recorded(context.streak) if status == "correct" else _record(context, status)
    return Verdict(context.puzzle, checked, recorded)


def hint(context: AttemptContext, moves: Sequence[str], *, level: int) -> Hint:
    """After the moves so far: at level 1 the marble, at 2 the move. Raises Invalid, and as `attempt` does."""
    checked = _check(context.puzzle, moves)
    if checked and checked[-1].status == "solved":
        raise Invalid(refusals.HINT_AFTER_SOLVED())
    if checked and checked[-1].status == "wrong":
        # Otherwise asking for a hint would be a way to try moves unrated.
        _record(context, Attempt.Result.WRONG)
        raise Invalid(refusals.HINT_AFTER_WRONG(move=str(checked[-1].answer.move)))
    move = _next_move(context.puzzle, checked)
    marble = None if move.origin is None else NAMES[move.origin]
    recorded = _record(context, Attempt.Result.HINTED)
    if level > 1:
        return Hint(marble, move, text.HINT_MOVE(move=str(move)), recorded)
    if marble:
        return Hint(marble, None, text.HINT_MARBLE(hole=marble), recorded)
    clue = text.HINT_PASS() if move.to is None else text.HINT_ROW(row=NAMES[move.to][0])
    return Hint(None, None, clue, recorded)


def give_up(context: AttemptContext) -> Solution:
    puzzle, line = context.puzzle, context.puzzle.line()
    explanation = reasons.why_it_works(puzzle.start(), line, puzzle.other_lines())
    recorded = _record(context, Attempt.Result.GAVE_UP)
    return Solution(line, explanation, puzzle.theme_list, recorded, _lines(puzzle, line))


def _lines(puzzle: Puzzle, played: Sequence[Move]) -> list[ToldLine]:
    return lines_of(puzzle.start(), played, puzzle.line(), puzzle.other_lines())


def full_line(checked: Sequence[CheckedMove]) -> list[Move]:
    """The solver's moves with the replies between them."""
    return [move for one in checked for move in (one.answer.move, *one.answer.replies)]


def _check(puzzle: Puzzle, moves: Sequence[str]) -> list[CheckedMove]:
    """Up to the first wrong one."""
    situation, checked = puzzle.start(), list[CheckedMove]()
    for typed in [Move.from_text(move) for move in moves]:
        if situation.outcome is not Outcome.OPEN:
            raise MoveAfterSolved(refusals.MOVE_AFTER_SOLVED(move=str(typed)))
        answer = lookup.answer_to(puzzle, situation, resolve(situation.position, typed))
        checked.append(CheckedMove(situation, answer, situation.after(answer.move, *answer.replies)))
        situation = checked[-1].after
        if not answer.is_correct:
            break
    return checked


def _record(context: AttemptContext, result: str) -> Recorded:
    puzzle, reader, streak = context.puzzle, context.player, context.streak
    if streak:
        visitor, is_solved = reader if isinstance(reader, Visitor) else None, result == Attempt.Result.SOLVED
        streak = streaks.advance(streak=streak, puzzle=puzzle, is_solved=is_solved, visitor=visitor)
    if reader is None or not puzzle.is_public:
        return Recorded(streak)
    if isinstance(reader, Visitor):
        if not reader.is_remembered:
            return Recorded(streak)
        kept = results.record_for_visitor(visitor=reader, puzzle=puzzle, result=result)
        return Recorded(streak, outcome=kept.outcome)
    saved, is_rated = results.record(
        player=reader,
        puzzle=puzzle,
        result=result,
        is_retry=context.is_retry,
        is_practice=context.is_practice,
    )
    return Recorded(streak, saved, is_rated, saved.outcome)


def _next_move(puzzle: Puzzle, checked: list[CheckedMove]) -> Move:
    played, line = full_line(checked), puzzle.line()
    if played == line[: len(played)]:
        return line[len(played)]
    situation = checked[-1].after
    if situation.needs_search:
        return lookup.quickest(puzzle, situation)
    return next(move for move in generate(situation.position) if situation.after(move).outcome is Outcome.MET)

"""Attempts, hints and giving up. Each request carries the solver's moves so far, so none needs a session."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine import NAMES, IllegalMove, Move
from games.engine.moves import generate
from games.engine.referee import resolve
from games.players.models import Player
from games.search.prover.goal import Answer, Outcome, Situation
from games.service.problems import Invalid
from puzzles.models import Attempt, Puzzle, Run
from puzzles.proofs import lookup
from puzzles.solving import results, streaks


@dataclass(frozen=True)
class Turn:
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
class Sitting:
    """Who is solving which puzzle, and in which streak if any."""

    puzzle: Puzzle
    player: Player | None = None
    run: Run | None = None
    is_retry: bool = False


@dataclass(frozen=True)
class Standing:
    """What a request did to the solver's records."""

    run: Run | None
    attempt: Attempt | None = None
    is_rated: bool = False


def follow(puzzle: Puzzle, texts: Sequence[str]) -> list[Turn]:
    """The turns up to the first wrong one. Raises MalformedMove, IllegalMove or Pending."""
    situation, turns = puzzle.start(), list[Turn]()
    for typed in [Move.from_text(text) for text in texts]:
        if situation.outcome is not Outcome.OPEN:
            raise IllegalMove(f"the puzzle is solved before {typed}: send only your own moves up to there")
        answer = lookup.answer_to(puzzle, situation, resolve(situation.position, typed))
        turns.append(Turn(situation, answer, situation.after(answer.move, *answer.replies)))
        situation = turns[-1].after
        if not answer.is_correct:
            break
    return turns


def _settle(sitting: Sitting, result: str) -> Standing:
    puzzle, run = sitting.puzzle, sitting.run
    if run:
        run = streaks.settle(run=run, puzzle=puzzle, is_solved=result == Attempt.Result.SOLVED)
    if sitting.player is None or not puzzle.is_public:
        return Standing(run)
    recorded = results.record(player=sitting.player, puzzle=puzzle, result=result, is_retry=sitting.is_retry)
    return Standing(run, *recorded)


def attempt(sitting: Sitting, texts: Sequence[str]) -> tuple[list[Turn], Standing]:
    """Raises MalformedMove, IllegalMove or Pending, none of which counts as a failure."""
    turns = follow(sitting.puzzle, texts)
    status = turns[-1].status
    return turns, Standing(sitting.run) if status == "correct" else _settle(sitting, status)


def hint(sitting: Sitting, texts: Sequence[str]) -> tuple[Move, Standing]:
    """A correct move after those so far. Raises Invalid, MalformedMove, IllegalMove or Pending."""
    puzzle = sitting.puzzle
    turns = follow(puzzle, texts)
    if turns and turns[-1].status == "solved":
        raise Invalid("these moves solve the puzzle: there is nothing left to hint at")
    if turns and turns[-1].status == "wrong":
        # Otherwise asking for a hint would be a way to try moves unrated.
        _settle(sitting, Attempt.Result.WRONG)
        raise Invalid(f"{turns[-1].answer.move} is wrong: ask for a hint before it")
    return _next_move(puzzle, turns), _settle(sitting, Attempt.Result.HINTED)


def _next_move(puzzle: Puzzle, turns: list[Turn]) -> Move:
    played, line = (
        [move for turn in turns for move in (turn.answer.move, *turn.answer.replies)],
        puzzle.line(),
    )
    if not turns or played == line[: len(played)]:
        return line[len(played)]
    situation = turns[-1].after
    if situation.needs_search:
        return lookup.quickest(puzzle, situation)
    return next(move for move in generate(situation.position) if situation.after(move).outcome is Outcome.MET)


def first_hint(move: Move) -> tuple[str | None, str]:
    """The marble to move, if the move has one, and the hint in words."""
    if move.origin is not None:
        return NAMES[move.origin], f"Move the marble on {NAMES[move.origin]}."
    return None, "You cannot move." if move.to is None else f"Place a marble in row {NAMES[move.to][0]}."


def give_up(sitting: Sitting) -> Standing:
    """To be called whenever the solution is shown."""
    return _settle(sitting, Attempt.Result.GAVE_UP)

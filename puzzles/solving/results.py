"""What a signed-in player's attempts leave behind: ratings, the daily streak, failures to retry, votes."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.players.models import Player
from games.service.problems import Conflict
from games.text.refusals import puzzles as refusals
from puzzles.catalog import days
from puzzles.models import Attempt, Daily, Puzzle, Rated, Solver
from puzzles.selectors import attempt_of
from puzzles.solving import glicko

# Finding the move straight after failing is not yet a retry.
RETRY_COUNTS_AFTER = timedelta(minutes=10)
_RATED_FIELDS = ["rating", "deviation", "volatility", "plays", "solves"]


def lock_solver(player: Player) -> Solver:
    """One player's results are written one at a time, so that only one can be the first."""
    return Solver.objects.select_for_update().get_or_create(player=player)[0]


@transaction.atomic
def record(*, player: Player, puzzle: Puzzle, result: str, is_retry: bool = False) -> tuple[Attempt, bool]:
    """Returns the player's history with the puzzle, and whether this was the rated try."""
    solver, now = lock_solver(player), timezone.now()
    attempt = attempt_of(player, puzzle)
    is_first = attempt is None
    if attempt is None:
        attempt = Attempt(player=player, puzzle=puzzle, result=result, at=now, rating_before=solver.rating)
        _rate(solver, puzzle, is_solved=result == Attempt.Result.SOLVED)
        attempt.rating = solver.rating
    if result == Attempt.Result.SOLVED:
        attempt.solved_at = attempt.solved_at or now
        if attempt.failed_at and (is_retry or now - attempt.failed_at > RETRY_COUNTS_AFTER):
            attempt.failed_at = None
        _extend_daily_streak(solver, player, attempt)
    else:
        if is_first or attempt.failed_at:
            attempt.failed_at = now
        if attempt.solved_at is None:
            attempt.misses += result == Attempt.Result.WRONG
            attempt.hints += result == Attempt.Result.HINTED
        if result == Attempt.Result.GAVE_UP:
            attempt.revealed_at = now
    attempt.save()
    return attempt, is_first


def _rate(solver: Solver, puzzle: Puzzle, *, is_solved: bool) -> None:
    current = Puzzle.objects.select_for_update(no_key=True).only(*_RATED_FIELDS).get(pk=puzzle.pk)
    sides: list[tuple[Rated, glicko.Rating, bool]] = [
        (solver, current.glicko, is_solved),
        (current, solver.glicko, not is_solved),
    ]
    for side, opponent, has_won in sides:
        side.rating, side.deviation, side.volatility = glicko.rate(side.glicko, [(opponent, has_won)])
        side.plays += 1
        side.solves += is_solved
        side.save(update_fields=_RATED_FIELDS)


def _extend_daily_streak(solver: Solver, player: Player, attempt: Attempt) -> None:
    """Today's puzzle counts if it is solved today, at any try, without a look at the solution."""
    today = days.today_for(player)
    has_looked = attempt.revealed_at and attempt.revealed_at.astimezone(player.zone).date() == today
    if has_looked or (solver.last_day and solver.last_day >= today):
        return
    if Daily.objects.filter(date=today, puzzle=attempt.puzzle_id).exists():
        solver.days, solver.last_day = solver.days_on(today) + 1, today
        solver.best_days = max(solver.best_days, solver.days)
        solver.save(update_fields=["days", "last_day", "best_days"])


@transaction.atomic
def vote(*, player: Player, puzzle: Puzzle, value: int) -> None:
    """1, -1, or 0 to take it back. Raises Conflict."""
    lock_solver(player)
    attempt = attempt_of(player, puzzle)
    if attempt is None:
        raise Conflict(refusals.VOTE_BEFORE_ATTEMPT())
    Puzzle.objects.filter(pk=puzzle.pk).update(votes=F("votes") + value - attempt.vote)
    attempt.vote = value
    attempt.save(update_fields=["vote"])
    puzzle.refresh_from_db(fields=["votes"])

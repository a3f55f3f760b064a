"""What attempts leave behind: ratings, the daily streak, failures to retry, votes."""

from datetime import datetime, time, timedelta, tzinfo
from datetime import timezone as fixed_offset

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.players.models import Player
from games.service.problems import Conflict
from games.text.refusals import puzzles as refusals
from puzzles.catalog import daily
from puzzles.models import Attempt, Puzzle, Rated, Run, Solver
from puzzles.selectors import RETRY_COUNTS_AFTER, attempt_of
from puzzles.solving import glicko
from puzzles.solving.visitors import Visitor

# A solve is no copy of the solution once the date has changed, and this much time has passed.
LOOK_LASTS = timedelta(hours=12)
_RATED_FIELDS = ["rating", "deviation", "volatility", "plays", "solves"]
_DAY_FIELDS = ["days", "last_day", "days_until", "best_days"]


def lock_solver(player: Player) -> Solver:
    """One player's results are written one at a time, so that only one can be the first."""
    return Solver.objects.select_for_update().get_or_create(player=player)[0]


@transaction.atomic
def record(
    *, player: Player, puzzle: Puzzle, result: str, is_retry: bool = False, is_practice: bool = False
) -> tuple[Attempt, bool]:
    """Returns the player's history with the puzzle, and whether this was a rated try."""
    solver, attempt, is_rated = lock_solver(player), attempt_of(player, puzzle), False
    if attempt is None:
        is_rated = not (is_practice or puzzle.is_retired)
        attempt = _first(puzzle, result)
        attempt.player, attempt.is_rated, attempt.rating_before = player, is_rated, solver.rating
        if is_rated:
            _rate(solver, puzzle, is_solved=result == Attempt.Result.SOLVED)
        attempt.rating = solver.rating
    if _note(attempt, result, player.zone, is_retry=is_retry) and _count_day(solver, puzzle, player.zone):
        solver.save(update_fields=_DAY_FIELDS)
    attempt.save()
    return attempt, is_rated


def record_for_visitor(*, visitor: Visitor, puzzle: Puzzle, result: str) -> Attempt:
    solver, attempt = visitor.solver(), visitor.attempt_of(puzzle) or _first(puzzle, result)
    if _note(attempt, result, visitor.zone, is_retry=False) and _count_day(solver, puzzle, visitor.zone):
        visitor.keep_solver(solver)
    visitor.keep_attempt(attempt)
    return attempt


def _first(puzzle: Puzzle, result: str) -> Attempt:
    now = timezone.now()
    failed_at = None if result == Attempt.Result.SOLVED else now
    return Attempt(puzzle=puzzle, result=result, at=now, failed_at=failed_at)


def _note(attempt: Attempt, result: str, zone: tzinfo, *, is_retry: bool) -> bool:
    """Add one result to the history. Returns whether it is a solve without a look at the solution."""
    now = timezone.now()
    if result == Attempt.Result.SOLVED:
        seen = attempt.revealed_at
        has_looked = seen is not None and (
            now - seen < LOOK_LASTS or seen.astimezone(zone).date() == now.astimezone(zone).date()
        )
        attempt.is_copied = has_looked and not attempt.is_own_work
        attempt.solved_at = attempt.solved_at or now
        if attempt.failed_at and (is_retry or now - attempt.failed_at > RETRY_COUNTS_AFTER):
            attempt.failed_at = None
        return not has_looked
    if attempt.failed_at:
        attempt.failed_at = now
        attempt.retried_at = now if is_retry else attempt.retried_at
    if attempt.solved_at is None:
        attempt.misses += result == Attempt.Result.WRONG
        attempt.hints += result == Attempt.Result.HINTED
    if result == Attempt.Result.GAVE_UP:
        attempt.revealed_at = now
    return False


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


def _count_day(solver: Solver, puzzle: Puzzle, zone: tzinfo) -> bool:
    """Extend the daily streak, if the solved puzzle is today's. Returns whether it did."""
    here = timezone.now().astimezone(zone)
    today = here.date()
    if (solver.last_day and solver.last_day >= today) or not daily.counts_for(today, puzzle):
        return False
    solver.days, solver.last_day = solver.days_on(today) + 1, today
    solver.best_days = max(solver.best_days, solver.days)
    # By the clock as it stands now, so that neither a journey east nor summer time takes a day away.
    clock = fixed_offset(here.utcoffset() or timedelta())
    solver.days_until = datetime.combine(today + timedelta(days=2), time.min, clock)
    return True


def adopt(*, visitor: Visitor, player: Player) -> None:
    """Give an account what was done before signing up or in. None of it is rated."""
    if not (visitor.tried or visitor.run_id):
        return
    with transaction.atomic():
        solver = lock_solver(player)
        for puzzle in Puzzle.objects.filter(pk__in=visitor.tried):
            brought, own = visitor.attempt_of(puzzle), attempt_of(player, puzzle)
            if brought and own is None:
                brought.player, brought.rating_before, brought.rating = player, solver.rating, solver.rating
                brought.save()
            elif brought and own and brought.is_own_work and not own.knows_solution:
                own.solved_at = brought.solved_at
                own.save(update_fields=["solved_at"])
        _join_streaks(solver, visitor.solver())
        Run.objects.filter(pk=visitor.run_id, player=None).update(player=player)
    visitor.forget()


def _join_streaks(own: Solver, brought: Solver) -> None:
    if brought.last_day and (own.last_day is None or own.last_day < brought.last_day):
        gap = (brought.last_day - own.last_day).days if own.last_day else brought.days
        own.days = max(brought.days, own.days + gap if gap <= brought.days else 0)
        own.last_day, own.days_until = brought.last_day, brought.days_until
    own.best_days = max(own.best_days, brought.best_days, own.days)
    own.best_run = max(own.best_run, brought.best_run)
    own.save(update_fields=[*_DAY_FIELDS, "best_run"])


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

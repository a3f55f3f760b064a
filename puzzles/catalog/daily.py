"""The calendar: one puzzle for each date, planned ahead so that none is given away before its day."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from random import SystemRandom
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max, QuerySet
from django.urls import reverse

from games.service.problems import Invalid, NotFound
from games.text.refusals import puzzles as refusals
from games.text.times import in_figures
from puzzles.catalog import days
from puzzles.models import Daily, FormerDaily, Ledger, Puzzle

BEFORE_OPENING = timedelta(days=30)
AHEAD = timedelta(days=35)
_WEEK = 7
_LOOKED_AT = 8

_sequels: list[Callable[[date], None]] = []


class _Choice(NamedTuple):
    rating: float
    plays: int
    id: str


def eligible() -> QuerySet[Puzzle]:
    """The course's puzzles are not, since it would give them away before their day."""
    return Puzzle.objects.filter(status=Puzzle.Status.APPROVED, within__gte=2, course_step=None)


def path_of(day: date) -> str:
    """The address of a day's page."""
    return reverse("daily-puzzle", query={"date": str(day)})


def puzzle_of(day: date) -> Puzzle:
    """It is chosen now if no scheduler has done so. Raises NotFound."""
    if day > days.latest_today():
        raise NotFound(refusals.DAY_NOT_BEGUN(date=in_figures(day)))
    found = Puzzle.objects.filter(days__date=day)
    if puzzle := found.first():
        if not puzzle.is_retired or day < days.earliest_today():
            return puzzle
        # An earlier release left a retired puzzle on a day that had begun.
        withdraw([puzzle.pk])
    if day < (first := Ledger.current().opened_on - BEFORE_OPENING):
        raise NotFound(refusals.BEFORE_FIRST_DAY(date=in_figures(first)))
    plan()
    if puzzle := found.first():
        return puzzle
    raise NotFound(refusals.NO_PUZZLES())


def plan() -> None:
    """Fill every empty day, from the first to some weeks from now."""
    first, last = Ledger.current().opened_on - BEFORE_OPENING, days.latest_today() + AHEAD
    planned = Daily.objects.filter(date__range=(first, last))
    if planned.count() > (last - first).days or not eligible().exists():
        return
    with transaction.atomic():
        Ledger.locked()
        taken = set(planned.values_list("date", flat=True))
        dates = (first + timedelta(days=number) for number in range((last - first).days + 1))
        Daily.objects.bulk_create(_choose([day for day in dates if day not in taken]))


def _current_cycle() -> int:
    return int(Daily.objects.aggregate(last=Max("cycle"))["last"] or 0)


def _choose(dates: list[date]) -> Iterator[Daily]:
    # Not seeded: the code and the puzzles are public, and tomorrow's puzzle must not follow from them.
    rng, cycle = SystemRandom(), _current_cycle()
    pool = sorted(map(_Choice._make, eligible().values_list("rating", "plays", "pk")))
    used = set(Daily.objects.filter(cycle=cycle).values_list("puzzle", flat=True))
    last_seen = dict(Daily.objects.values_list("puzzle").annotate(Max("date")))
    for puzzle_id, had in FormerDaily.objects.values_list("puzzle", "date"):
        last_seen[puzzle_id] = max(had, last_seen.get(puzzle_id, had))
    for day in dates if pool else ():
        if all(choice.id in used for choice in pool):
            cycle, used = cycle + 1, set()
        unused = [choice for choice in pool if choice.id not in used]
        # A new cycle does not open with what closed the last.
        lately = day - timedelta(days=len(pool) // 2)
        rested = [choice for choice in unused if last_seen.get(choice.id, date.min) < lately] or unused
        # Monday draws from the easiest seventh, and Sunday from the hardest.
        start, end = (len(rested) * part // _WEEK for part in (day.weekday(), day.weekday() + 1))
        band = rested[start : max(end, start + 1)]
        chosen = min(rng.sample(band, min(len(band), _LOOKED_AT)), key=lambda choice: choice.plays)
        used.add(chosen.id)
        last_seen[chosen.id] = day
        yield Daily(date=day, puzzle_id=chosen.id, cycle=cycle)


@transaction.atomic
def schedule(*, day: date, puzzle: Puzzle) -> None:
    """Put `puzzle` on any day, and take it off any other coming one. Raises Invalid."""
    if day < (first := Ledger.locked().opened_on - BEFORE_OPENING):
        raise Invalid(f"the daily puzzles begin on {first}")
    if puzzle.within < 2:
        raise Invalid(f"{puzzle} takes one move, and a daily puzzle takes two or more")
    if puzzle.status != Puzzle.Status.APPROVED:
        raise Invalid(f"{puzzle} is not approved")
    cycle, other_days = _current_cycle(), puzzle.days.exclude(date=day)
    if shown := other_days.filter(cycle=cycle, date__lte=days.latest_today()).first():
        raise Invalid(f"{puzzle} was the puzzle of {shown.date}, and others have not had their day yet")
    other_days.filter(date__gt=days.latest_today()).delete()
    _clear(Daily.objects.filter(date=day).exclude(puzzle=puzzle))
    puzzle.former_days.filter(date=day).delete()
    Daily.objects.update_or_create(date=day, defaults={"puzzle": puzzle, "cycle": cycle, "is_curated": True})
    plan()


@transaction.atomic
def withdraw(puzzle_ids: list[str]) -> None:
    """Give the days of these puzzles, which are no longer approved, to others, unless they have ended."""
    Ledger.locked()
    if _clear(Daily.objects.filter(puzzle__in=puzzle_ids, date__gte=days.earliest_today())):
        plan()


def _clear(rows: QuerySet[Daily]) -> int:
    """Empty these days, for the caller to fill in the same transaction."""
    begun = list(rows.filter(date__lte=days.latest_today()))
    formers = [FormerDaily(date=row.date, puzzle_id=row.puzzle_id) for row in begun]
    FormerDaily.objects.bulk_create(formers, ignore_conflicts=True)
    for row in begun:
        for sequel in _sequels:
            sequel(row.date)
    return rows.delete()[0]


def on_replacement(sequel: Callable[[date], None]) -> None:
    """Register what is to be done, in the transaction, when a day that has begun loses its puzzle."""
    _sequels.append(sequel)


def days_of(puzzle: Puzzle, **lookups: date) -> QuerySet[Daily, date]:
    """The dates that it has or had, latest first."""
    present = puzzle.days.filter(**lookups).values_list("date", flat=True)
    former = puzzle.former_days.filter(**lookups).values_list("date", flat=True)
    return present.union(former).order_by("-date")


def counts_for(day: date, puzzle: Puzzle) -> bool:
    """Somebody may have been sent the day's puzzle, or begun it, before it was replaced."""
    return bool(days_of(puzzle, date=day))

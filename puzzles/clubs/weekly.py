"""Choosing a club's puzzle, and seeing who has solved it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.db.models import Avg, Count, F, Q
from django.db.models.functions import Abs
from django.utils import timezone

from games.clubs import founding
from games.clubs import selectors as clubs
from games.clubs.locks import lock_club, lock_row
from games.clubs.models import Club, WeeklyPuzzle
from games.players.models import Player
from games.service import sweep
from games.service.limits import Limit
from games.service.problems import NotFound
from games.text.refusals import clubs as refusals
from games.text.refusals.puzzles import NO_SUCH_PUZZLE
from puzzles import selectors
from puzzles.models import Attempt, Puzzle, Solver

LATEST_FIRST = ("-week",)
# Each is a mail to every member.
CHOICES = Limit("puzzles for a club", 3, 86400)

_NEAREST = 30


@dataclass(frozen=True)
class Week:
    """`solved` holds the members' attempts, the earliest first."""

    monday: date
    puzzle: Puzzle
    solved: Sequence[Attempt]


def weeks(club: Club, rows: Sequence[WeeklyPuzzle]) -> list[Week]:
    """In two queries. A look at the solution solves nothing."""
    puzzles, solved = Puzzle.objects.in_bulk([row.puzzle_id for row in rows]), defaultdict(list)
    attempts = Attempt.objects.filter(puzzle__in=puzzles, player__in=clubs.members(club).values("player"))
    for attempt in attempts.exclude(solved_at=None).select_related("player").order_by("solved_at", "pk"):
        if attempt.is_own_work:
            solved[attempt.puzzle_id].append(attempt)
    return [
        Week(row.week, puzzles[row.puzzle_id], solved[row.puzzle_id])
        for row in rows
        if row.puzzle_id in puzzles
    ]


def _suited(club: Club) -> Puzzle | None:
    """Of the new ones near its members' mean rating, that which the fewest of them have tried."""
    members = clubs.members(club).values("player")
    mean = Solver.objects.filter(player__in=members).aggregate(mean=Avg("rating"))["mean"] or Solver().rating
    new = selectors.on_offer().exclude(pk__in=club.puzzles.values("puzzle_id"))
    by_gap = new.annotate(gap=Abs(F("rating") - mean))
    near = by_gap.filter(pk__in=by_gap.order_by("gap", "pk").values("pk")[:_NEAREST])
    tried = Count("attempts", filter=Q(attempts__player__in=members))
    return near.annotate(tried=tried).order_by("tried", "gap", "pk").first()


def choose(*, slug: str, organiser: Player, puzzle_id: str = "") -> Week:
    """Sets this week's, or replaces it. The sweep mails it. Raises NotFound, Forbidden or RateLimited."""
    with lock_club(slug, organiser, clubs.organisers_club) as club:
        # The address of a puzzle's page will do.
        if wanted := puzzle_id.strip().partition("?")[0].rstrip("/").rpartition("/")[2].lower():
            puzzle = Puzzle.objects.filter(pk=wanted, status=Puzzle.Status.APPROVED).first()
        else:
            puzzle = _suited(club)
        if puzzle is None:
            raise NotFound(NO_SUCH_PUZZLE() if wanted else refusals.NO_PUZZLE_LEFT)
        monday = founding.this_week(club)
        row = club.puzzles.filter(week=monday).first() or WeeklyPuzzle(club=club, week=monday)
        if row.puzzle_id != puzzle.pk:
            CHOICES.spend(club.pk)
            row.puzzle_id, row.mail_at = puzzle.pk, timezone.now()
            row.save()
        return weeks(club, [row])[0]


def choose_due() -> None:
    sweep.for_each(Club.objects.filter(puzzle_at__lte=timezone.now()), "puzzle_at", _choose_by_itself)


@transaction.atomic
def _choose_by_itself(club_id: int) -> None:
    """However many weeks were missed, only the present one gets a puzzle."""
    club, now = lock_row(club_id), timezone.now()
    if club.puzzle_at is None or club.puzzle_at > now:
        return
    Club.objects.filter(pk=club_id).update(puzzle_at=founding.next_puzzle_time(club))
    monday = founding.this_week(club)
    if not club.puzzles.filter(week=monday).exists() and (puzzle := _suited(club)):
        club.puzzles.create(week=monday, puzzle_id=puzzle.pk, mail_at=now)

"""Which puzzles a visitor may see, and which to offer next."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import SystemRandom

from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.utils import timezone

from games.players.models import Player
from games.service.problems import NotFound
from games.text.refusals import puzzles as refusals
from puzzles.catalog import daily, days
from puzzles.explanations.themes import Theme
from puzzles.models import Attempt, Daily, FormerDaily, Puzzle, Solver
from puzzles.solving.visitors import Reader, Visitor, account_of

ARCHIVE_ORDER = ["-date"]
HISTORY_ORDER = ["-at", "-id"]
MAX_RATING = 4000
# Finding the move straight after failing is not yet a retry.
RETRY_COUNTS_AFTER = timedelta(minutes=10)
_NEAREST = 10
_JITTER = 60
_rng = SystemRandom()


@dataclass(frozen=True)
class ViewedPuzzle:
    """A puzzle as one viewer may see it: its themes and its game are clues until the solution is known."""

    puzzle: Puzzle
    attempt: Attempt | None = None
    day: date | None = None
    # The viewer solved a puzzle that this one has replaced on its day.
    solved_former: bool = False

    @property
    def themes(self) -> list[Theme] | None:
        return self.puzzle.theme_list if self._knows_solution else None

    @property
    def game_id(self) -> str | None:
        return (self.puzzle.game_id or None) if self._knows_solution else None

    @property
    def _knows_solution(self) -> bool:
        return self.attempt is not None and self.attempt.knows_solution


def viewed_by(viewer: Reader | None, puzzle: Puzzle, day: date | None = None) -> ViewedPuzzle:
    return ViewedPuzzle(puzzle, attempt_of(viewer, puzzle), day, bool(day and solved_former(viewer, day)))


def solved_former(viewer: Reader | None, day: date) -> bool:
    return _solved_formers(viewer).filter(date=day).exists()


def _solved_formers(viewer: Reader | None) -> QuerySet[FormerDaily]:
    if isinstance(viewer, Visitor):
        replaced = Puzzle.objects.filter(pk__in=viewer.tried, former_days__isnull=False)
        solved = [one for one in replaced if (own := viewer.attempt_of(one)) and own.is_own_work]
        return FormerDaily.objects.filter(puzzle__in=solved)
    if viewer is None:
        return FormerDaily.objects.none()
    own_work = viewer.puzzle_attempts.filter(solved_at__isnull=False, is_copied=False)
    return FormerDaily.objects.filter(puzzle__in=own_work.values("puzzle"))


def visible_puzzle(puzzle_id: str, viewer: Player | None) -> Puzzle:
    """Curators also see the puzzles that are not approved. Raises NotFound."""
    puzzle = Puzzle.objects.filter(pk=puzzle_id.strip().lower()).first()
    if puzzle and (
        puzzle.is_public or (viewer and viewer.is_staff and viewer.has_perm("puzzles.view_puzzle"))
    ):
        return puzzle
    raise NotFound(refusals.NO_SUCH_PUZZLE())


def solver_of(player: Reader) -> Solver:
    """Unsaved, until the player's first attempt."""
    if isinstance(player, Visitor):
        return player.solver()
    return Solver.objects.filter(player=player).first() or Solver(player=player)


def attempt_of(player: Reader | None, puzzle: Puzzle) -> Attempt | None:
    if isinstance(player, Visitor):
        return player.attempt_of(puzzle)
    return next(iter(puzzle.attempts.filter(player=player) if player else ()), None)


def history(player: Player) -> QuerySet[Attempt]:
    return player.puzzle_attempts.select_related("puzzle")


def failures(player: Player) -> QuerySet[Attempt]:
    return history(player).filter(failed_at__isnull=False, puzzle__status=Puzzle.Status.APPROVED)


def next_failure(player: Player, theme: str = "") -> Puzzle:
    """The one that was failed longest ago. After a failed retry it rests a while. Raises NotFound."""
    waiting = failures(player).filter(puzzle__themes__contains=theme)
    rested = waiting.exclude(retried_at__gt=timezone.now() - RETRY_COUNTS_AFTER)
    if attempt := rested.order_by("failed_at", "pk").first():
        return attempt.puzzle
    if waiting.exists():
        raise NotFound(refusals.RETRIES_REST(wait=RETRY_COUNTS_AFTER))
    raise NotFound(refusals.NOTHING_TO_RETRY_ON_THEME() if theme else refusals.NOTHING_TO_RETRY())


def archive(viewer: Reader | None) -> QuerySet[Daily]:
    """Up to the viewer's today."""
    daily.plan()
    return Daily.objects.filter(date__lte=days.today_for(viewer)).select_related("puzzle")


def archive_with_attempts(viewer: Reader | None) -> QuerySet[Daily]:
    """Rows for `viewed_day`."""
    player = account_of(viewer)
    own = Attempt.objects.filter(player=player) if player else Attempt.objects.none()
    rows = archive(viewer).annotate(
        solved_former=Exists(_solved_formers(viewer).filter(date=OuterRef("date")))
    )
    return rows.prefetch_related(Prefetch("puzzle__attempts", own, to_attr="own_attempts"))


def viewed_day(row: Daily, viewer: Reader | None = None) -> ViewedPuzzle:
    attempt = next(iter(vars(row.puzzle)["own_attempts"]), None)
    if isinstance(viewer, Visitor):
        attempt = viewer.attempt_of(row.puzzle)
    return ViewedPuzzle(row.puzzle, attempt, row.date, vars(row)["solved_former"])


def day_of(puzzle: Puzzle, viewer: Reader | None) -> date | None:
    """When it was last the daily puzzle, as far as the viewer may know."""
    return daily.days_of(puzzle, date__lte=days.today_for(viewer)).first()


def on_offer() -> QuerySet[Puzzle]:
    """The approved puzzles, less those whose day has not ended everywhere."""
    reserved = Daily.objects.filter(date__gte=days.earliest_today()).values("puzzle")
    return Puzzle.objects.filter(status=Puzzle.Status.APPROVED).exclude(pk__in=reserved)


def unseen(puzzles: QuerySet[Puzzle], player: Reader | None) -> QuerySet[Puzzle]:
    if player is None:
        return puzzles
    if isinstance(player, Visitor):
        return puzzles.exclude(pk__in=player.tried)
    return puzzles.exclude(Exists(Attempt.objects.filter(player=player, puzzle=OuterRef("pk"))))


def next_puzzle(
    player: Reader | None, *, theme: str = "", kind: str = "", rating: int | None = None
) -> Puzzle:
    """An unseen puzzle near `rating`, by default the player's. Raises NotFound."""
    own = solver_of(player) if player else Solver()
    target = (own.rating if rating is None else rating) + _rng.uniform(-_JITTER, _JITTER)
    fitting = unseen(on_offer(), player).filter(themes__contains=theme)
    if kind:
        fitting = fitting.filter(kind=kind)
    above = fitting.filter(rating__gte=target).order_by("rating")[:_NEAREST]
    below = fitting.filter(rating__lt=target).order_by("-rating")[:_NEAREST]
    nearest = sorted([*above, *below], key=lambda puzzle: abs(puzzle.rating - target))[:_NEAREST]
    if not nearest:
        raise NotFound(refusals.ALL_TRIED())
    reach = abs(nearest[0].rating - target) + _JITTER
    return _rng.choice([puzzle for puzzle in nearest if abs(puzzle.rating - target) <= reach])

"""Which puzzles a visitor may see, and which to offer next."""

from dataclasses import dataclass
from datetime import date
from random import SystemRandom

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from games.players.models import Player
from games.service.problems import NotFound
from games.text.refusals import puzzles as refusals
from puzzles.catalog import daily, days
from puzzles.explanations.themes import Theme
from puzzles.models import Attempt, Daily, Puzzle, Solver

ARCHIVE_ORDER = ["-date"]
HISTORY_ORDER = ["-at", "-id"]
MAX_RATING = 4000
_NEAREST = 10
_JITTER = 60
_rng = SystemRandom()


@dataclass(frozen=True)
class ViewedPuzzle:
    """A puzzle as one viewer may see it: its themes and its game are clues until the solution is known."""

    puzzle: Puzzle
    attempt: Attempt | None = None
    day: date | None = None

    @property
    def themes(self) -> list[Theme] | None:
        return self.puzzle.theme_list if self._knows_solution else None

    @property
    def game_id(self) -> str | None:
        return (self.puzzle.game_id or None) if self._knows_solution else None

    @property
    def _knows_solution(self) -> bool:
        return self.attempt is not None and self.attempt.knows_solution


def viewed_by(viewer: Player | None, puzzle: Puzzle, day: date | None = None) -> ViewedPuzzle:
    return ViewedPuzzle(puzzle, attempt_of(viewer, puzzle), day)


def visible_puzzle(puzzle_id: str, viewer: Player | None) -> Puzzle:
    """Curators also see the puzzles that are not approved. Raises NotFound."""
    puzzle = Puzzle.objects.filter(pk=puzzle_id.strip().lower()).first()
    if puzzle and (
        puzzle.is_public or (viewer and viewer.is_staff and viewer.has_perm("puzzles.view_puzzle"))
    ):
        return puzzle
    raise NotFound(refusals.NO_SUCH_PUZZLE())


def solver_of(player: Player) -> Solver:
    """Unsaved, until the player's first rated attempt."""
    return Solver.objects.filter(player=player).first() or Solver(player=player)


def attempt_of(player: Player | None, puzzle: Puzzle) -> Attempt | None:
    found = Attempt.objects.filter(player=player, puzzle=puzzle) if player else ()
    return next(iter(found), None)


def history(player: Player) -> QuerySet[Attempt]:
    return player.puzzle_attempts.select_related("puzzle")


def failures(player: Player) -> QuerySet[Attempt]:
    return history(player).filter(failed_at__isnull=False, puzzle__status=Puzzle.Status.APPROVED)


def next_failure(player: Player, theme: str = "") -> Puzzle:
    """The one that was failed longest ago. Raises NotFound."""
    if attempt := failures(player).filter(puzzle__themes__contains=theme).order_by("failed_at", "pk").first():
        return attempt.puzzle
    raise NotFound(refusals.NOTHING_TO_RETRY_ON_THEME() if theme else refusals.NOTHING_TO_RETRY())


def archive(viewer: Player | None) -> QuerySet[Daily]:
    """Up to the viewer's today."""
    daily.plan()
    return Daily.objects.filter(date__lte=days.today_for(viewer)).select_related("puzzle")


def archive_with_attempts(viewer: Player | None) -> QuerySet[Daily]:
    """Rows for `viewed_day`."""
    own = Attempt.objects.filter(player=viewer) if viewer else Attempt.objects.none()
    return archive(viewer).prefetch_related(Prefetch("puzzle__attempts", own, to_attr="own_attempts"))


def viewed_day(row: Daily) -> ViewedPuzzle:
    return ViewedPuzzle(row.puzzle, next(iter(vars(row.puzzle)["own_attempts"]), None), row.date)


def day_of(puzzle: Puzzle, viewer: Player | None) -> date | None:
    """When it was last the daily puzzle, as far as the viewer may know."""
    shown = puzzle.days.filter(date__lte=days.today_for(viewer))
    return shown.order_by("-date").values_list("date", flat=True).first()


def on_offer() -> QuerySet[Puzzle]:
    """The approved puzzles, less those whose day has not ended everywhere."""
    reserved = Daily.objects.filter(date__gte=days.earliest_today()).values("puzzle")
    return Puzzle.objects.filter(status=Puzzle.Status.APPROVED).exclude(pk__in=reserved)


def unseen(puzzles: QuerySet[Puzzle], player: Player | None) -> QuerySet[Puzzle]:
    if player is None:
        return puzzles
    return puzzles.exclude(Exists(Attempt.objects.filter(player=player, puzzle=OuterRef("pk"))))


def next_puzzle(
    player: Player | None, *, theme: str = "", kind: str = "", rating: int | None = None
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

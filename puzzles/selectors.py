"""Which puzzles a visitor may see, and which to offer next."""

from datetime import date
from random import SystemRandom

from django.db.models import Exists, OuterRef, QuerySet

from games.players.models import Player
from games.service.problems import NotFound
from puzzles.catalog import daily, days
from puzzles.models import Attempt, Daily, Puzzle, Solver

ARCHIVE_ORDER = ["-date"]
HISTORY_ORDER = ["-at", "-id"]
_NEAREST = 10
_JITTER = 60
_rng = SystemRandom()


def visible_puzzle(puzzle_id: str, viewer: Player | None) -> Puzzle:
    """Curators also see the puzzles that are not approved. Raises NotFound."""
    puzzle = Puzzle.objects.filter(pk=puzzle_id.strip().lower()).first()
    if puzzle and (
        puzzle.is_public or (viewer and viewer.is_staff and viewer.has_perm("puzzles.view_puzzle"))
    ):
        return puzzle
    raise NotFound("there is no such puzzle")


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
    raise NotFound("you have no failed puzzle to retry" + (" on this theme" if theme else ""))


def archive(viewer: Player | None) -> QuerySet[Daily]:
    """Up to the viewer's today."""
    daily.plan()
    return Daily.objects.filter(date__lte=days.today_for(viewer)).select_related("puzzle")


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
        raise NotFound("there is no puzzle of this sort that you have not tried")
    reach = abs(nearest[0].rating - target) + _JITTER
    return _rng.choice([puzzle for puzzle in nearest if abs(puzzle.rating - target) <= reach])

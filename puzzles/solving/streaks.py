"""Streak mode: ever harder puzzles, until the first failure."""

from datetime import timedelta
from random import SystemRandom

from django.db import transaction
from django.utils import timezone

from games.players.models import Player
from games.service.limits import Limit
from games.service.problems import NotFound
from games.text.refusals import puzzles as refusals
from puzzles import selectors
from puzzles.models import Puzzle, Run
from puzzles.solving import results

FIRST_RATING = 700
RISE = 60
LIFE = timedelta(days=7)
NEW_STREAKS = Limit("new streaks", 120, 3600)
_NEAREST = 8


def _harder(player: Player | None, solved: list[str], floor: float) -> Puzzle | None:
    rest = selectors.on_offer().exclude(pk__in=solved)
    harder = rest.filter(rating__gte=max(floor, FIRST_RATING + RISE * len(solved))).order_by("rating")
    # Past the hardest puzzle, the streak goes on with the hardest that are left.
    for puzzles in (selectors.unseen(harder, player), harder, rest.order_by("-rating")):
        if nearest := list(puzzles[:_NEAREST]):
            return SystemRandom().choice(
                [one for one in nearest if abs(one.rating - nearest[0].rating) < RISE]
            )
    return None


def start(player: Player | None) -> Run:
    """Raises NotFound."""
    if puzzle := _harder(player, [], 0):
        return Run.objects.create(player=player, puzzle=puzzle)
    raise NotFound(refusals.NO_PUZZLES())


def own_streak(streak_id: str, player: Player | None) -> Run:
    """Raises NotFound."""
    if streak := Run.objects.filter(pk=streak_id, player=player).select_related("puzzle").first():
        return streak
    raise NotFound(refusals.NO_SUCH_STREAK())


@transaction.atomic
def advance(*, streak: Run, puzzle: Puzzle, is_solved: bool) -> Run:
    """Go on to the next puzzle, or end. A result for any but its current puzzle changes nothing."""
    player = streak.player
    solver = results.lock_solver(player) if player else None
    streak = Run.objects.select_for_update().get(pk=streak.pk)
    if streak.is_over or streak.puzzle_id != puzzle.pk:
        return streak
    following = None
    if is_solved:
        streak.solved += f" {puzzle.pk}"
        following = _harder(player, streak.solved.split(), puzzle.rating)
    streak.puzzle, streak.is_over = following or puzzle, following is None
    streak.save()
    if solver and streak.length > solver.best_run:
        solver.best_run = streak.length
        solver.save(update_fields=["best_run"])
    return streak


def forget_old() -> None:
    old = Run.objects.filter(touched_at__lt=timezone.now() - LIFE)
    if old.exists():
        old.delete()

"""Streak mode: ever harder puzzles, until the first slip."""

from datetime import timedelta
from random import SystemRandom

from django.db import transaction
from django.utils import timezone

from games.players.models import Player
from games.service.problems import NotFound
from puzzles import selectors
from puzzles.models import Puzzle, Run
from puzzles.solving import results

FIRST_RATING = 700
RISE = 60
LIFE = timedelta(days=7)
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
    raise NotFound("this site has no puzzle to offer yet")


def own_run(run_id: str, player: Player | None) -> Run:
    """Raises NotFound."""
    if run := Run.objects.filter(pk=run_id, player=player).select_related("puzzle").first():
        return run
    raise NotFound("you have no such streak: start another")


@transaction.atomic
def settle(*, run: Run, puzzle: Puzzle, is_solved: bool) -> Run:
    """Go on to the next puzzle, or end. A result for any but its current puzzle changes nothing."""
    player = run.player
    solver = results.lock_solver(player) if player else None
    run = Run.objects.select_for_update().get(pk=run.pk)
    if run.is_over or run.puzzle_id != puzzle.pk:
        return run
    following = None
    if is_solved:
        run.solved += f" {puzzle.pk}"
        following = _harder(player, run.solved.split(), puzzle.rating)
    run.puzzle, run.is_over = following or puzzle, following is None
    run.save()
    if solver and run.length > solver.best_run:
        solver.best_run = run.length
        solver.save(update_fields=["best_run"])
    return run


def forget_old() -> None:
    old = Run.objects.filter(touched_at__lt=timezone.now() - LIFE)
    if old.exists():
        old.delete()

"""Streak mode: ever harder puzzles, until the first failure. It is not rated."""

from datetime import timedelta
from random import SystemRandom

from django.db import transaction
from django.utils import timezone

from games.service.limits import Limit
from games.service.problems import NotFound
from games.text.refusals import puzzles as refusals
from puzzles import selectors
from puzzles.models import Puzzle, Run
from puzzles.solving import results
from puzzles.solving.visitors import Reader, Visitor, account_of

FIRST_RATING = 700
RISE = 60
LIFE = timedelta(days=7)
NEW_STREAKS = Limit("new streaks", 120, 3600)
_NEAREST = 8


def _harder(player: Reader | None, solved: list[str], floor: float) -> Puzzle | None:
    rest = selectors.on_offer().exclude(pk__in=solved)
    harder = rest.filter(rating__gte=max(floor, FIRST_RATING + RISE * len(solved))).order_by("rating")
    # Past the hardest puzzle, the streak goes on with the hardest that are left.
    for puzzles in (selectors.unseen(harder, player), harder, rest.order_by("-rating")):
        if nearest := list(puzzles[:_NEAREST]):
            return SystemRandom().choice(
                [one for one in nearest if abs(one.rating - nearest[0].rating) < RISE]
            )
    return None


def start(reader: Reader | None) -> Run:
    """Raises NotFound."""
    if not (puzzle := _harder(reader, [], 0)):
        raise NotFound(refusals.NO_PUZZLES())
    streak = Run.objects.create(player=account_of(reader), puzzle=puzzle)
    if isinstance(reader, Visitor):
        reader.keep_run(streak.pk)
    return streak


def own_streak(streak_id: str, reader: Reader | None) -> Run:
    """Raises NotFound."""
    if streak := Run.objects.filter(pk=streak_id, player=account_of(reader)).select_related("puzzle").first():
        return _without_retired(streak, reader)
    raise NotFound(refusals.NO_SUCH_STREAK())


def to_resume(reader: Reader) -> Run | None:
    """The streak that was last played, unless it is over."""
    own = Run.objects.filter(player=account_of(reader)).select_related("puzzle")
    if isinstance(reader, Visitor):
        own = own.filter(pk=reader.run_id) if reader.run_id else own.none()
    last = own.order_by("-touched_at").first()
    return None if last is None or _without_retired(last, reader).is_over else last


def _without_retired(streak: Run, reader: Reader | None) -> Run:
    """A puzzle that was retired while the streak stood at it gives way to one as hard."""
    if streak.puzzle.is_retired and not streak.is_over:
        other = _harder(reader, streak.solved.split(), streak.puzzle.rating - RISE)
        unchanged = Run.objects.filter(pk=streak.pk, puzzle=streak.puzzle, is_over=False)
        unchanged.update(puzzle=other or streak.puzzle, is_over=other is None)
        streak.refresh_from_db()
    return streak


@transaction.atomic
def advance(*, streak: Run, puzzle: Puzzle, is_solved: bool, visitor: Visitor | None = None) -> Run:
    """Go on to the next puzzle, or end. A result for any but its current puzzle changes nothing."""
    player = streak.player
    solver = results.lock_solver(player) if player else None
    streak = Run.objects.select_for_update().get(pk=streak.pk)
    if streak.is_over or streak.puzzle_id != puzzle.pk:
        return streak
    following = None
    if is_solved:
        streak.solved += f" {puzzle.pk}"
        following = _harder(player or visitor, streak.solved.split(), puzzle.rating)
    streak.puzzle, streak.is_over = following or puzzle, following is None
    streak.save()
    if solver and streak.length > solver.best_run:
        solver.best_run = streak.length
        solver.save(update_fields=["best_run"])
    elif visitor and streak.length > (own := visitor.solver()).best_run:
        own.best_run = streak.length
        visitor.keep_solver(own)
    return streak


def forget_old() -> None:
    old = Run.objects.filter(touched_at__lt=timezone.now() - LIFE)
    if old.exists():
        old.delete()

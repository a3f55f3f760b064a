"""Reviews of finished games, and hints. A worker computes each once; the web only looks them up."""

from datetime import datetime, timedelta

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, Value
from django.utils import timezone

from games.engine import History, Reason
from games.play import selectors
from games.play.analysis import fair_play, findings
from games.play.bots import search_queue
from games.play.models import Game, Hint, Review
from games.play.problems import GameNotActive
from games.players.models import Player
from games.service import queueing, sweep
from games.service.limits import Limit
from games.service.problems import Invalid
from games.text.refusals import advice as refusals

REVIEWS = Limit("reviews", 30, 86400)
HINTS = Limit("hints", 60, 3600)
HINT_SECONDS = 1.0
REVIEW_SECONDS = 3.0
HINT_LIFE = timedelta(days=30)
# Not yet computed, or outdated.
_TO_REVIEW = Q(findings__isnull=True) | ~Q(findings__has_key="slips")


def _next_try() -> datetime:
    return timezone.now() + timedelta(seconds=4 * settings.SWEEP_SECONDS + 30)


def queue_review(game_id: str) -> None:
    Review.objects.filter(_TO_REVIEW, pk=game_id).update(due_at=_next_try())
    queueing.enqueue(current_app.tasks["review_game"], game_id, queue=queueing.ANALYSIS)


@transaction.atomic
def ask_for_review(*, game_id: str, player: Player) -> Review:
    """An outdated review is made again, and served meanwhile.

    Raises NotFound, GameNotActive, Forbidden or RateLimited.
    """
    game = selectors.visible_game(game_id, player)
    if game.status != Game.Status.FINISHED:
        raise GameNotActive(refusals.NOT_FINISHED)
    fair_play.check_review(game, player)
    review, is_new = Review.objects.get_or_create(game=game, defaults={"asked_by": player})
    is_renewed = review.is_outdated and review.due_at is None
    if is_renewed:
        Review.objects.filter(pk=game_id).update(asked_by=player, asked_at=timezone.now())
    if is_new or is_renewed:
        REVIEWS.spend(player.pk)
        queue_review(game_id)
    return review


def review_of(game: Game, viewer: Player | None) -> Review | None:
    """None if nobody has asked for it. Raises Forbidden."""
    review = Review.objects.filter(game=game).first()
    if review and review.findings:
        fair_play.check_review(game, viewer)
    return review


def compute_review(game_id: str) -> None:
    from games.search.review import review_line

    pending = Review.objects.filter(_TO_REVIEW, pk=game_id)
    if review := pending.select_related("game").first():
        replay = review.game.replay()
        final = replay.history
        if not final.result:
            # Neither leaves a trace in the moves.
            final = final.at_end_date() if review.game.reason == Reason.END_DATE else final.agreed()
        pending.update(findings=findings.to_store(review_line(replay.line, final), replay), due_at=None)


def queue_hint(position: str) -> None:
    Hint.objects.filter(pk=position, move="").update(due_at=_next_try())
    queueing.enqueue(current_app.tasks["find_hint"], position, queue=queueing.ANALYSIS)


@transaction.atomic
def ask_for_hint(*, history: History, player: Player) -> Hint:
    """Raises Invalid, Forbidden or RateLimited."""
    if history.result:
        raise Invalid(refusals.NO_MOVE_TO_SUGGEST)
    fair_play.check_hint(history.position, player)
    hint, is_new = Hint.objects.get_or_create(position=Hint.key_for(history), defaults={"asked_by": player})
    if is_new:
        HINTS.spend(player.pk)
        queue_hint(hint.position)
    return hint


def compute_hint(position: str) -> None:
    from games.search.bot import best_line, best_move

    pending = Hint.objects.filter(pk=position, move="")
    if hint := pending.first():
        history = hint.history()
        move, *sequel = best_line(history, best_move(history, seconds=HINT_SECONDS).move)
        pending.update(move=move, sequel=" ".join(sequel), due_at=None)


def serve() -> None:
    """Answer one call for a hint or a review, with the one whose turn it is."""
    waiting = [
        model.objects.filter(due_at__isnull=False).annotate(
            kind=Value(kind), key=F("pk"), asker=F("asked_by"), since=F("asked_at")
        )
        for kind, model in (("hint", Hint), ("review", Review))
    ]
    kinds = {
        "hint": search_queue.Kind(timedelta(seconds=HINT_SECONDS), compute_hint),
        "review": search_queue.Kind(timedelta(seconds=REVIEW_SECONDS), compute_review),
    }
    search_queue.serve_next(queueing.ANALYSIS, waiting, kinds)


def resume_due() -> None:
    now = timezone.now()
    sweep.for_each(Review.objects.filter(due_at__lte=now), "due_at", queue_review)
    sweep.for_each(Hint.objects.filter(due_at__lte=now), "due_at", queue_hint)
    Hint.objects.filter(asked_at__lt=now - HINT_LIFE).delete()

"""Reviews of finished games, and hints. A worker computes each once; the web only looks them up."""

from dataclasses import asdict
from datetime import datetime, timedelta

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.engine import COLOURS, SYMMETRIES, History, Position
from games.play import selectors
from games.play.models import Game, Hint, Review
from games.play.problems import GameNotActive
from games.players.models import Player
from games.service import queueing
from games.service.limits import Limit
from games.service.problems import Forbidden, Invalid

REVIEWS = Limit("reviews", 30, 86400)
HINTS = Limit("hints", 60, 3600)
HINT_SECONDS = 1.0
HINT_LIFE = timedelta(days=30)


def _next_try() -> datetime:
    return timezone.now() + timedelta(seconds=4 * settings.SWEEP_SECONDS + 30)


def queue_review(game_id: str) -> None:
    Review.objects.filter(pk=game_id, findings__isnull=True).update(due_at=_next_try())
    queueing.enqueue(current_app.tasks["review_game"], game_id, queue=queueing.ANALYSIS)


@transaction.atomic
def ask_for_review(*, game_id: str, player: Player) -> Review:
    """Raises NotFound, GameNotActive or RateLimited."""
    game = selectors.visible_game(game_id, player)
    if game.status != Game.Status.FINISHED:
        raise GameNotActive("only a finished game can be reviewed")
    review, is_new = Review.objects.get_or_create(game=game)
    if is_new:
        REVIEWS.spend(player.pk)
        queue_review(game_id)
    return review


def compute_review(game_id: str) -> None:
    from games.search.review import review_line

    pending = Review.objects.filter(pk=game_id, findings__isnull=True)
    if review := pending.select_related("game").first():
        replay = review.game.replay()
        final = replay.history if replay.history.result else replay.history.agreed()
        findings = asdict(review_line(replay.line, final)) | {
            "line": [str(entry) for _, entry in replay.line]
        }
        pending.update(findings=findings, due_at=None)


def queue_hint(position: str) -> None:
    Hint.objects.filter(pk=position, move="").update(due_at=_next_try())
    queueing.enqueue(current_app.tasks["find_hint"], position, queue=queueing.ANALYSIS)


@transaction.atomic
def ask_for_hint(*, history: History, player: Player) -> Hint:
    """Raises Invalid, Forbidden or RateLimited."""
    if history.result:
        raise Invalid("the game is over in this position, so there is no move to suggest")
    running = selectors.games_of(player).filter(status=Game.Status.ACTIVE, rated=True)
    disguises = {_shape(history.position.mapped(symmetry)) for symmetry in SYMMETRIES}
    for text in running.prefetch_related(None).values_list("position", flat=True):
        if _shape(Position.from_text(text)) in disguises:
            raise Forbidden("this is the position of one of your running rated games")
    hint, is_new = Hint.objects.get_or_create(position=str(history.position))
    if is_new:
        HINTS.spend(player.pk)
        queue_hint(hint.position)
    return hint


def _shape(position: Position) -> object:
    """The board as the mover sees it, so that swapping colours or changing QUIET hides nothing."""
    return position.blockers, tuple(position.marbles[(position.turn + colour) % 3] for colour in COLOURS)


def compute_hint(position: str) -> None:
    from games.search.bot import best_move

    pending = Hint.objects.filter(pk=position, move="")
    if pending.exists():
        found = best_move(History.from_position(Position.from_text(position)), seconds=HINT_SECONDS)
        pending.update(move=str(found.move), due_at=None)

"""Asks a worker for a bot's move, and asks again until it has come."""

from datetime import datetime, timedelta

from celery import current_app
from django.conf import settings

from games.play.game.locked_game import LockedGame
from games.play.models import Seat
from games.service import queueing

BEGINNER = 1
# If no searching worker has answered by now, a weak move is better than a stuck game.
PATIENCE = timedelta(hours=1)


def next_try(now: datetime, since: datetime) -> datetime:
    """Soon at first, in case the task was lost; later more rarely, in case the queue is just long."""
    sweep = timedelta(seconds=settings.SWEEP_SECONDS)
    return now + min(sweep + timedelta(seconds=2) + (now - since) / 4, 10 * sweep)


def wake_bot(locked: LockedGame) -> None:
    game, level = locked.game, locked.mover.bot_level
    assert level is not None
    since = game.turn_started_at or locked.now
    is_watched = any(seat.player_id and seat.status == Seat.Status.PLAYING for seat in locked.seats)
    # With nobody left whose rank could change, the end should come quickly and cheaply.
    if not is_watched or locked.now - since > PATIENCE:
        level = BEGINNER
    game.bot_due_at = next_try(locked.now, since)
    # The beginner needs no compiler, so it can play while a first start is still compiling.
    queue = queueing.DEFAULT if level == BEGINNER else queueing.BOTS
    queueing.enqueue(current_app.tasks["play_bot"], game.pk, game.ply, level, queue=queue)

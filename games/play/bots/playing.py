"""A bot's move. The search runs outside the game's lock, so nobody waits for it."""

import logging
from datetime import timedelta
from functools import partial
from random import Random

from django.db.models import Case, CharField, F, OuterRef, Subquery, Value, When
from django.db.models.functions import Concat
from django.utils import timezone

from games.engine import COLOURS, History, Move
from games.engine.beginner import beginner_move
from games.play.analysis import fair_play
from games.play.bots import scheduling, search_queue
from games.play.game import turns
from games.play.game.locked_game import lock_game
from games.play.models import Game, Seat
from games.play.models import Move as MoveRow
from games.players.models import Player
from games.search.levels import LEVELS
from games.service import queueing, sweep

logger = logging.getLogger(__name__)

# Rough costs, which only order the searches.
NODES_A_SECOND = 3_000_000
SECONDS_TO_STORE = 0.01


def _choose(history: History, level: int) -> Move:
    if level != scheduling.BEGINNER:
        try:
            from games.search.bot import choose_move

            return history.resolve(choose_move(history, level, Random()))
        except Exception:
            logger.exception("The search failed in %s; the beginner moves instead", history.position)
    return beginner_move(history, Random())


def play_bot_move(*, game_id: str, ply: int, level: int) -> None:
    """Does nothing if the game has gone past `ply`."""
    game = Game.objects.filter(pk=game_id, ply=ply, bot_due_at__isnull=False).first()
    if game is None:
        return
    history = game.history()
    people = Player.objects.filter(seats__game=game)
    # In a rated game, which only programs play against a bot, the level must play as it is rated.
    if level != scheduling.BEGINNER and not game.rated and fair_play.would_advise(history.position, people):
        level = scheduling.BEGINNER
    move = _choose(history, level)
    with lock_game(game_id) as locked:
        if locked.game.ply == ply and locked.game.bot_due_at:
            turns.play(locked, move, MoveRow.Source.BOT)


def serve(*, game_id: str, ply: int, level: int) -> None:
    """Answer one call for a bot's move. A searching worker takes the game whose turn it is."""
    if level == scheduling.BEGINNER:
        play_bot_move(game_id=game_id, ply=ply, level=level)
    else:
        search_queue.serve_next(queueing.BOTS, [_waiting()], _KINDS)


def _waiting() -> search_queue.Waiting:
    """A game waits in the line of each person who is still in it."""
    turn = Case(*(When(game__position__contains=f" {each.letter} ", then=int(each)) for each in COLOURS))
    mover = Seat.objects.filter(game=OuterRef("game"), index=OuterRef("turn")).order_by()
    return (
        Seat.objects.filter(game__bot_due_at__isnull=False, player__isnull=False, status=Seat.Status.PLAYING)
        .annotate(turn=turn, level=Subquery(mover.values("bot_level")))
        .filter(level__gt=scheduling.BEGINNER)
        .annotate(
            kind=Concat(Value("bot:"), "level", output_field=CharField()),
            key=Concat("game_id", Value(" "), "game__ply", output_field=CharField()),
            asker=F("player"),
            since=F("game__turn_started_at"),
        )
    )


def _search(level: int, key: str) -> None:
    game_id, ply = key.split()
    play_bot_move(game_id=game_id, ply=int(ply), level=level)


_KINDS = {
    f"bot:{number}": search_queue.Kind(
        timedelta(seconds=SECONDS_TO_STORE + level.nodes / NODES_A_SECOND), partial(_search, number)
    )
    for number, level in LEVELS.items()
}


def wake_again(game_id: str) -> None:
    with lock_game(game_id) as locked:
        if locked.game.bot_due_at and locked.game.bot_due_at <= locked.now:
            scheduling.wake_bot(locked)


def wake_due() -> None:
    sweep.for_each(Game.objects.filter(bot_due_at__lte=timezone.now()), "bot_due_at", wake_again)

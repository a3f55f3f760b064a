"""A bot's move. The search runs outside the game's lock, so nobody waits for it."""

import logging
from random import Random

from games.engine import History, Move
from games.engine.beginner import beginner_move
from games.play import turns, waking
from games.play.models import Game
from games.play.models import Move as MoveRow
from games.play.table import locked_table

logger = logging.getLogger(__name__)


def _choose(history: History, level: int) -> Move:
    if level != waking.BEGINNER:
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
    move = _choose(game.history(), level)
    with locked_table(game_id) as table:
        if table.game.ply == ply and table.game.bot_due_at:
            turns.play(table, move, MoveRow.Source.BOT)


def wake_again(game_id: str) -> None:
    with locked_table(game_id) as table:
        if table.game.bot_due_at and table.game.bot_due_at <= table.now:
            waking.wake_bot(table)

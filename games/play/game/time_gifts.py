"""Giving an opponent time, in an unrated game."""

from datetime import timedelta

from games.engine import Colour
from games.play.clocks import timekeeping
from games.play.events import EventType
from games.play.game.locked_game import LockedGame, lock_game
from games.players.models import Player
from games.service.problems import Forbidden, Invalid
from games.text.refusals import games as refusals


def give_time(*, game_id: str, player: Player, colour: Colour | None, seconds: int) -> LockedGame:
    """To `colour`, or to the player to move. Raises NotFound, Forbidden, GameNotActive or Invalid."""
    with lock_game(game_id) as locked:
        giver = locked.contender(player)
        if locked.game.rated:
            raise Forbidden(refusals.RATED_NO_GIFTS)
        seat = locked.mover if colour is None else locked.seats[colour]
        if seat not in locked.others(giver) or seat.bot_level:
            raise Invalid(refusals.GIFT_TO_NOBODY)
        timekeeping.add(locked, seat, timedelta(seconds=seconds))
        locked.notify([seat], EventType.TIME_GIVEN, giver, seconds=seconds)
    return locked

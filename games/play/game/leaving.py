"""Aborting, resigning and running out of time."""

from games.engine import Cause, Leave
from games.play.clocks import timekeeping
from games.play.game import draws, endings, turns
from games.play.game.locked_game import LockedGame, lock_game
from games.play.game.state import GameState
from games.play.models import Game, Seat
from games.play.plans import following
from games.players.models import Player
from games.service.problems import Conflict
from games.text.refusals import games as refusals
from games.text.refusals import plans as plan_refusals
from games.text.refusals import tournaments as tournament_refusals

_STATUS = {Cause.RESIGN: Seat.Status.RESIGNED, Cause.TIMEOUT: Seat.Status.TIMED_OUT}


def resign(*, game_id: str, player: Player) -> LockedGame:
    """Raises NotFound, Forbidden or GameNotActive."""
    with lock_game(game_id) as locked:
        seat = locked.seat_of(player)
        if locked.game.status == Game.Status.WAITING:
            endings.call_off(locked, seat)
        else:
            leave(locked, locked.contender(player), Cause.RESIGN)
    return locked


def abort(*, game_id: str, player: Player) -> LockedGame:
    """Like `resign`, but only while that aborts. Raises NotFound, Forbidden, Conflict or GameNotActive."""
    with lock_game(game_id) as locked:
        seat = locked.seat_of(player)
        if locked.game.status == Game.Status.WAITING:
            endings.call_off(locked, seat)
        elif locked.game.is_arranged:
            raise Conflict(tournament_refusals.NO_ABORT)
        elif locked.game.status != Game.Status.ABORTED and not would_abort(locked):
            raise Conflict(refusals.TOO_LATE_TO_ABORT)
        else:
            leave(locked, locked.contender(player), Cause.RESIGN)
    return locked


def would_abort(state: GameState) -> bool:
    return not state.game.is_arranged and not all(seat.has_moved for seat in state.contenders)


def expel(locked: LockedGame, seat: Seat) -> None:
    """A banned player's seat goes to a caretaker, whatever the game's terms. The last of two resigns."""
    if len(locked.contenders) > 2:
        # Replays and records look for caretakers only under these terms. No second seat is ever handed over.
        locked.game.on_leave = Game.OnLeave.CARETAKER
    leave(locked, seat, Cause.RESIGN, is_banned=True)


def leave(locked: LockedGame, seat: Seat, cause: Cause, *, is_banned: bool = False) -> None:
    """A timeout does nothing but put the clock right if that has run on into a vacation."""
    game, status = locked.game, _STATUS[cause]
    if cause is Cause.TIMEOUT and timekeeping.catch_up(locked):
        return
    if cause is Cause.TIMEOUT and seat.player_id and len(locked.people) > 1:
        locked.attendance[seat.player_id] = False
    is_handover = game.on_leave == Game.OnLeave.CARETAKER and len(locked.contenders) > 2
    if would_abort(locked) and not (is_banned and is_handover):
        seat.status = status
        endings.abort(locked, endings.Abort(status), seat)
        return
    is_turn_untouched = is_handover and seat is not locked.mover
    if not is_turn_untouched:
        timekeeping.stop(locked)
    if is_handover:
        locked.history = locked.history.handed_over(seat.colour)
        seat.bot_level, seat.own_captures = game.bot_level, locked.history.captures[seat.colour]
    else:
        source = turns.Source.CLOCK if cause is Cause.TIMEOUT else turns.Source.PLAYER
        turns.advance(locked, Leave(cause, seat.colour), seat.colour, source)
    turns.go_out(locked, seat, status, is_banned=is_banned)
    if not locked.history.result:
        if not is_handover:
            following.drop_conditions(locked, plan_refusals.LAPSED_PLAYER_LEFT(colour=seat.colour))
        # The leaver may have been the only one who had not agreed.
        draws.count_votes(locked)
    if locked.history.result or not is_turn_untouched:
        turns.start_next_turn(locked)

"""Aborting, resigning and running out of time."""

from games.engine import Cause, Leave
from games.play.clocks import timekeeping
from games.play.game import draws, endings, turns
from games.play.game.locked_game import Table, locked_table
from games.play.lobby import seating
from games.play.models import Game, Seat
from games.play.plans import following
from games.players.models import Player
from games.service.problems import Conflict

_STATUS = {Cause.RESIGN: Seat.Status.RESIGNED, Cause.TIMEOUT: Seat.Status.TIMED_OUT}


def resign(*, game_id: str, player: Player) -> Table:
    """Raises NotFound, Forbidden or GameNotActive."""
    with locked_table(game_id) as table:
        seat = table.seat_of(player)
        if table.game.status == Game.Status.WAITING:
            seating.call_off(table, seat)
        else:
            leave(table, table.contender(player), Cause.RESIGN)
    return table


def abort(*, game_id: str, player: Player) -> Table:
    """Like `resign`, but only while that aborts. Raises NotFound, Forbidden, Conflict or GameNotActive."""
    with locked_table(game_id) as table:
        seat = table.seat_of(player)
        if table.game.status == Game.Status.WAITING:
            seating.call_off(table, seat)
        elif table.game.status != Game.Status.ABORTED and not would_abort(table):
            raise Conflict("all three have moved, so the game can no longer be aborted")
        else:
            leave(table, table.contender(player), Cause.RESIGN)
    return table


def would_abort(table: Table) -> bool:
    return not all(seat.has_moved for seat in table.contenders)


def leave(table: Table, seat: Seat, cause: Cause) -> None:
    """A timeout does nothing but put the clock right if that has run on into a vacation."""
    game, status = table.game, _STATUS[cause]
    if cause is Cause.TIMEOUT and timekeeping.catch_up(table):
        return
    if cause is Cause.TIMEOUT and seat.player_id and len(table.people) > 1:
        table.attendance[seat.player_id] = False
    if would_abort(table):
        seat.status = status
        endings.abort(table, endings.Abort(status), seat)
        return
    is_handover = game.on_leave == Game.OnLeave.CARETAKER and len(table.contenders) > 2
    is_turn_untouched = is_handover and seat is not table.mover
    if not is_turn_untouched:
        timekeeping.stop(table)
    if is_handover:
        table.history = table.history.handed_over(seat.colour)
        seat.bot_level = game.bot_level
    else:
        source = turns.Source.CLOCK if cause is Cause.TIMEOUT else turns.Source.PLAYER
        turns.advance(table, Leave(cause, seat.colour), seat.colour, source)
    turns.go_out(table, seat, status)
    if not table.history.result:
        if not is_handover:
            following.drop_conditions(table, f"{seat.colour.label}'s marbles have left the board")
        # The leaver may have been the only one who had not agreed.
        draws.count_votes(table)
    if table.history.result or not is_turn_untouched:
        turns.carry_on(table)

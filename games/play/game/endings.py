"""The two ways in which a game ends: finished, with ranks, or aborted."""

from enum import StrEnum

from games.engine import Reason, Result
from games.play.clocks import timekeeping
from games.play.events import EventType
from games.play.game import partners
from games.play.game.locked_game import LockedGame
from games.play.models import Game, Seat
from games.players import ratings


class Abort(StrEnum):
    CANCELLED = "cancelled"
    DECLINED = "declined"
    EXPIRED = "expired"
    RESIGNED = "resigned"
    STAFF = "staff"
    TIMED_OUT = "timed_out"


def finish(locked: LockedGame, result: Result) -> None:
    game = locked.game
    _close(locked, Game.Status.FINISHED, result.reason)
    game.ranks, game.decided_by = "".join(map(str, result.ranks)), result.decided_by or ""
    seats = {seat.player_id: seat for seat in locked.seats if seat.player_id}
    # As when somebody leaves that early: a game that was not played says nothing of its players.
    was_played = result.reason is not Reason.AGREEMENT or all(seat.has_moved for seat in locked.seats)
    if game.rated and was_played:
        ranks = {pk: result.ranks[seat.index] for pk, seat in seats.items()}
        bots = [seat for seat in locked.seats if not seat.player_id]
        levels = [(seat.bot_level, result.ranks[seat.index]) for seat in bots if seat.bot_level]
        for change in ratings.apply_result(game_id=game.pk, ranks=ranks, levels=levels):
            seat = seats[change.player_id]
            seat.rating, seat.rating_change = round(change.rating_before), change.change
        # Whom a tournament seats together says nothing of who is in league with whom.
        if not game.is_arranged and not bots:
            partners.note_result(ranks)
    if len(seats) > 1 and was_played:
        locked.attendance |= {pk: True for pk, seat in seats.items() if seat.status != Seat.Status.TIMED_OUT}
    locked.notify(locked.seats, EventType.FINISHED)


def abort(locked: LockedGame, reason: Abort, by: Seat | None = None) -> None:
    _close(locked, Game.Status.ABORTED, reason)
    told = [seat for seat in locked.seats if seat is not by or reason is Abort.TIMED_OUT]
    locked.notify(told, EventType.ABORTED, by, reason=reason)


def cancel_silently(locked: LockedGame) -> None:
    """For whoever cancels many games, and tells their players once."""
    _close(locked, Game.Status.ABORTED, Abort.CANCELLED)


def call_off(locked: LockedGame, seat: Seat) -> None:
    """End a game that has not begun."""
    is_creator = seat.player_id == locked.game.creator_id
    abort(locked, Abort.CANCELLED if is_creator else Abort.DECLINED, seat)


def _close(locked: LockedGame, status: Game.Status, reason: str) -> None:
    game = locked.game
    timekeeping.stop(locked)
    game.status, game.reason, game.ended_at = status, reason, locked.now
    game.earlier = game.takeback_for = game.draw_declined_by = ""
    game.is_listed, game.fill_at, game.expires_at = False, None, None
    for seat in locked.seats:
        seat.plan, seat.agrees_to_draw, seat.agrees_to_takeback = None, False, False

"""The one answer that is built by hand, as serializers would double the cost of a move.

`GameSerializer` describes it, and a test holds the two together.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.conf import settings

from games.engine import Result, legal_moves
from games.play.api.serializers.games import LETTERS
from games.play.game.state import GameState
from games.play.lobby import seating
from games.play.models import Game, Seat
from games.players.models import Player


def _time(moment: datetime | None) -> str | None:
    return f"{moment.isoformat()[:19]}Z" if moment else None


def _seat(seat: Seat) -> dict[str, object]:
    return {
        "colour": LETTERS[seat.index],
        "player": seat.name,
        "status": seat.status,
        "reserved": seat.is_reserved,
        "bot": seat.player.is_bot if seat.player else bool(seat.bot_level),
        "caretaker": f"bot:{seat.bot_level}" if seat.is_caretaken else None,
        "time_left": int(seat.time_left.total_seconds()),
        "rating": seat.rating,
        "rating_change": seat.rating_change,
    }


def _result(result: Result) -> dict[str, object]:
    return {"reason": result.reason, "ranks": result.ranks_by_letter, "decided_by": result.decided_by}


def game_json(game: Game, viewer: Player | None, seats: Sequence[Seat] | None = None) -> dict[str, Any]:
    """Without `legal_moves`. Nothing in it depends on the time of asking, or the ETag would lie."""
    seats = list(game.seats.all()) if seats is None else seats
    clock: dict[str, object] = {"kind": game.clock_kind, "seconds": game.clock_seconds}
    if game.clock_kind == Game.Clock.FISCHER:
        clock |= {"increment": game.clock_increment, "max": game.clock_max}
    own = next((seat for seat in seats if viewer and seat.player_id == viewer.pk), None)
    may_invite = (
        own and game.invitation and game.status == Game.Status.WAITING and seating.may_invite(own, seats)
    )
    agreed = [LETTERS[seat.index] for seat in seats if seat.agrees_to_takeback]
    # Among many games, this one may not have been paused yet.
    mover = next((seat.player for seat in seats if seat.player and seat.player_id == game.to_move_id), None)
    away_until = game.away_until(mover)
    if away_until and game.turn_started_at and away_until <= game.turn_started_at:
        away_until = None
    result = game.result
    return {
        "id": game.pk,
        "url": f"{settings.BASE_URL}/games/{game.pk}",
        "status": game.status,
        "variant": game.variant,
        "ending": game.ending,
        "opening": game.opening,
        "rules_version": game.rules_version,
        "rated": game.rated,
        "private": game.private,
        "programs": game.for_programs,
        "arranged": game.is_arranged,
        "vacations": game.allows_vacations,
        "on_leave": game.on_leave,
        "clock": clock,
        "weekend_pause": game.weekend_pause,
        "limits": {name: getattr(game, name) for name in ("min_rating", "max_rating", "min_reliability")},
        "start": game.start,
        "position": game.position,
        "ply": game.ply,
        "turn": game.position.split()[1],
        "moves": game.moves,
        "captures": game.captures,
        "seats": [_seat(seat) for seat in seats],
        "deadline": _time(None if away_until else game.deadline),
        "paused_until": _time(away_until or game.paused_until),
        "draw_offers": [LETTERS[seat.index] for seat in seats if seat.agrees_to_draw],
        "draw_declined_by": game.draw_declined_by or None,
        "takeback": {"colour": game.takeback_for, "agreed": agreed} if game.takeback_for else None,
        "result": _result(result) if result else None,
        "abort_reason": game.reason if game.status == Game.Status.ABORTED else None,
        "rematch": game.rematch_id,
        "invitation_url": f"{settings.BASE_URL}/invitations/{game.invitation}" if may_invite else None,
        "created_at": _time(game.created_at),
        "bots_fill_at": _time(game.fill_at),
        "expires_at": _time(game.expires_at),
        "ended_at": _time(game.ended_at),
    }


def state_json(state: GameState, viewer: Player | None, *, with_legal_moves: bool = True) -> dict[str, Any]:
    shown = game_json(state.game, viewer, state.seats)
    if with_legal_moves:
        is_active = state.game.status == Game.Status.ACTIVE
        shown["legal_moves"] = [str(move) for move in legal_moves(state.position)] if is_active else []
    return shown

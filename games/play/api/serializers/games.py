"""How a game looks in the API. `show_game` builds it by hand, as serializers would double a move's cost."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.conf import settings
from rest_framework import serializers

from games.engine import Position, Reason, Result, Variant, legal_moves
from games.play.game.state import GameState
from games.play.models import Game, Seat
from games.players.models import Player

LETTERS = ("r", "y", "b")


class ClockSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(Game.Clock.values)
    seconds = serializers.IntegerField()
    increment = serializers.IntegerField(required=False)
    max = serializers.IntegerField(required=False)


class SeatSerializer(serializers.Serializer[Any]):
    colour = serializers.ChoiceField(LETTERS)
    player = serializers.CharField(allow_null=True, help_text="A username or `bot:LEVEL`; null while open.")
    status = serializers.ChoiceField(Seat.Status.values)
    bot = serializers.BooleanField(help_text="One of the site's bots, or a bot account.")
    caretaker = serializers.CharField(allow_null=True, help_text="The bot that has taken the seat over.")
    time_left = serializers.IntegerField(help_text="Seconds when its clock last stopped; see `deadline`.")
    rating = serializers.IntegerField(allow_null=True)
    rating_change = serializers.IntegerField(allow_null=True)


class ResultSerializer(serializers.Serializer[Any]):
    reason = serializers.ChoiceField([reason.value for reason in Reason])
    ranks = serializers.DictField(child=serializers.IntegerField())


class TakebackSerializer(serializers.Serializer[Any]):
    colour = serializers.ChoiceField(LETTERS)
    agreed = serializers.ListField(child=serializers.ChoiceField(LETTERS))


class LimitsSerializer(serializers.Serializer[Any]):
    min_rating = serializers.IntegerField(allow_null=True)
    max_rating = serializers.IntegerField(allow_null=True)
    min_reliability = serializers.IntegerField()


class GameSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    url = serializers.CharField()
    status = serializers.ChoiceField(Game.Status.values)
    variant = serializers.ChoiceField([variant.value for variant in Variant])
    rules_version = serializers.IntegerField()
    rated = serializers.BooleanField()
    private = serializers.BooleanField()
    on_leave = serializers.ChoiceField(Game.OnLeave.values)
    clock = ClockSerializer()
    weekend_pause = serializers.BooleanField()
    limits = LimitsSerializer()
    start = serializers.CharField(help_text="The position that `moves` start from.")
    position = serializers.CharField()
    ply = serializers.IntegerField()
    turn = serializers.ChoiceField(LETTERS)
    moves = serializers.ListField(child=serializers.CharField())
    legal_moves = serializers.ListField(child=serializers.CharField(), required=False)
    seats = SeatSerializer(many=True)
    deadline = serializers.DateTimeField(allow_null=True)
    paused_until = serializers.DateTimeField(allow_null=True, help_text="The mover is on vacation.")
    draw_offers = serializers.ListField(child=serializers.ChoiceField(LETTERS))
    draw_declined_by = serializers.CharField(allow_null=True)
    takeback = TakebackSerializer(allow_null=True)
    result = ResultSerializer(allow_null=True)
    abort_reason = serializers.CharField(allow_null=True)
    rematch = serializers.CharField(allow_null=True)
    invitation_url = serializers.CharField(allow_null=True, help_text="Only for those who have a seat.")
    created_at = serializers.DateTimeField()
    bots_fill_at = serializers.DateTimeField(allow_null=True)
    expires_at = serializers.DateTimeField(allow_null=True)
    ended_at = serializers.DateTimeField(allow_null=True)


def show_time(moment: datetime | None) -> str | None:
    return f"{moment.isoformat()[:19]}Z" if moment else None


def show_result(result: Result | None) -> dict[str, object] | None:
    return {"reason": result.reason.value, "ranks": result.ranks_by_letter} if result else None


def _show_seat(seat: Seat) -> dict[str, object]:
    return {
        "colour": LETTERS[seat.index],
        "player": seat.name,
        "status": seat.status,
        "bot": seat.player.is_bot if seat.player else bool(seat.bot_level),
        "caretaker": f"bot:{seat.bot_level}" if seat.is_caretaken else None,
        "time_left": int(seat.time_left.total_seconds()),
        "rating": seat.rating,
        "rating_change": seat.rating_change,
    }


def show_game(game: Game, viewer: Player | None, seats: Sequence[Seat] | None = None) -> dict[str, Any]:
    """Without `legal_moves`. Nothing in it depends on the time of asking, or the ETag would lie."""
    seats = list(game.seats.all()) if seats is None else seats
    clock: dict[str, object] = {"kind": game.clock_kind, "seconds": game.clock_seconds}
    if game.clock_kind == Game.Clock.FISCHER:
        clock |= {"increment": game.clock_increment, "max": game.clock_max}
    is_seated = viewer is not None and any(seat.player_id == viewer.pk for seat in seats)
    may_invite = is_seated and game.invitation and game.status == Game.Status.WAITING
    agreed = [LETTERS[seat.index] for seat in seats if seat.agrees_to_takeback]
    # Among many games, this one may not have been paused yet.
    mover = next((seat.player for seat in seats if seat.player and seat.player_id == game.to_move_id), None)
    away_until = mover.away_until if mover else None
    if away_until and game.turn_started_at and away_until <= game.turn_started_at:
        away_until = None
    return {
        "id": game.pk,
        "url": f"{settings.BASE_URL}/games/{game.pk}",
        "status": game.status,
        "variant": game.variant,
        "rules_version": game.rules_version,
        "rated": game.rated,
        "private": game.private,
        "on_leave": game.on_leave,
        "clock": clock,
        "weekend_pause": game.weekend_pause,
        "limits": {name: getattr(game, name) for name in ("min_rating", "max_rating", "min_reliability")},
        "start": game.start,
        "position": game.position,
        "ply": game.ply,
        "turn": game.position.split()[1],
        "moves": game.moves,
        "seats": [_show_seat(seat) for seat in seats],
        "deadline": show_time(None if away_until else game.deadline),
        "paused_until": show_time(away_until or game.paused_until),
        "draw_offers": [LETTERS[seat.index] for seat in seats if seat.agrees_to_draw],
        "draw_declined_by": game.draw_declined_by or None,
        "takeback": {"colour": game.takeback_for, "agreed": agreed} if game.takeback_for else None,
        "result": show_result(game.result),
        "abort_reason": game.reason if game.status == Game.Status.ABORTED else None,
        "rematch": game.rematch_id,
        "invitation_url": f"{settings.BASE_URL}/invitations/{game.invitation}" if may_invite else None,
        "created_at": show_time(game.created_at),
        "bots_fill_at": show_time(game.fill_at),
        "expires_at": show_time(game.expires_at),
        "ended_at": show_time(game.ended_at),
    }


def show_legal_moves(game: Game, position: Position) -> list[str]:
    return [str(move) for move in legal_moves(position)] if game.status == Game.Status.ACTIVE else []


def show_table(state: GameState, viewer: Player | None, *, with_legal_moves: bool = True) -> dict[str, Any]:
    shown = show_game(state.game, viewer, state.seats)
    if with_legal_moves:
        shown["legal_moves"] = show_legal_moves(state.game, state.position)
    return shown

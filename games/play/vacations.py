"""Vacation stops a player's clocks. The allowance grows while they play, and drains while away."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.play import clocks
from games.play.events import Happening
from games.play.models import Game, Seat
from games.play.table import locked_table, locked_tables
from games.players.models import Player
from games.service.problems import Invalid

MAX_ALLOWANCE = timedelta(days=30)
DAYS_TO_EARN_ONE = 12
LEAST = timedelta(hours=1)


def allowance_left(player: Player, now: datetime) -> timedelta:
    if player.away_until:
        return max(player.allowance - (min(now, player.away_until) - player.allowance_at), timedelta())
    return min(player.allowance + (now - player.allowance_at) / DAYS_TO_EARN_ONE, MAX_ALLOWANCE)


def _locked(player_id: int) -> Player:
    """Always before any of the player's games. A key lock would block the notices that moves write."""
    return Player.objects.select_for_update(no_key=True).get(pk=player_id)


def _set_away(player: Player, now: datetime, allowance: timedelta, until: datetime | None) -> None:
    player.allowance, player.allowance_at, player.away_until = allowance, now, until
    player.save(update_fields=["allowance", "allowance_at", "away_until"])
    # Every unfinished game is locked, since in any of them the turn may be on its way to this player.
    with locked_tables(Game.objects.filter(seats__player=player, status__in=Game.UNFINISHED)) as tables:
        for table in tables:
            if table.game.to_move_id == player.pk:
                clocks.restart(table)


@transaction.atomic
def start_vacation(*, player: Player, until: datetime | None = None) -> Player:
    """Until `until`, or for as long as the allowance lasts. Also moves a vacation's end. Raises Invalid."""
    player, now = _locked(player.pk), timezone.now()
    left = allowance_left(player, now)
    if left < LEAST:
        raise Invalid(
            f"you have under an hour of vacation left; it grows by a day every {DAYS_TO_EARN_ONE} days"
        )
    if until and until <= now:
        raise Invalid("until: that moment has passed")
    _set_away(player, now, left, min(until or now + left, now + left))
    return player


@transaction.atomic
def end_vacation(*, player_id: int, only_if_due: bool = False) -> Player:
    player, now = _locked(player_id), timezone.now()
    if player.away_until and not (only_if_due and player.away_until > now):
        _set_away(player, now, allowance_left(player, now), None)
    return player


@transaction.atomic
def start_instead_of_timeout(*, player_id: int, game_id: str) -> None:
    """For a player who has asked for that, and has the allowance."""
    player, now = _locked(player_id), timezone.now()
    game = Game.objects.filter(pk=game_id, to_move=player, deadline__lte=now).first()
    if game is None:
        return
    # The clock has run out, so the allowance also pays for the time to make a move on coming back.
    grace = min(LEAST, timedelta(seconds=game.clock_seconds))
    left = allowance_left(player, now) - grace
    if left < LEAST:
        return
    _set_away(player, now, left, now + left)
    for seat in Seat.objects.filter(player=player, game__to_move=player, time_left__lt=grace):
        with locked_table(seat.game_id) as table:
            table.mover.time_left = grace
            if table.game.pk == game_id:
                table.tell([table.mover], Happening.VACATION_STARTED, until=(now + left).isoformat())

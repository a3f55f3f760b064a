"""Which date it is, for whom."""

from datetime import date, timedelta

from django.utils import timezone

from games.players.models import Player


def today_for(player: Player | None) -> date:
    """In the player's time zone; for a visitor, in UTC."""
    return timezone.now().astimezone(player.zone).date() if player else timezone.now().date()


def earliest_today() -> date:
    """The date in the last time zone to reach it."""
    return (timezone.now() - timedelta(hours=12)).date()


def latest_today() -> date:
    """Any later day has begun nowhere."""
    return (timezone.now() + timedelta(hours=14)).date()

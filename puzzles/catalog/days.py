"""Which date it is, for whom."""

from datetime import date, timedelta

from django.utils import timezone

from puzzles.solving.visitors import Reader


def today_for(reader: Reader | None) -> date:
    """In the reader's time zone; for nobody, in UTC."""
    return timezone.now().astimezone(reader.zone).date() if reader else timezone.now().date()


def earliest_today() -> date:
    """The date in the last time zone to reach it."""
    return (timezone.now() - timedelta(hours=12)).date()


def latest_today() -> date:
    """Any later day has begun nowhere."""
    return (timezone.now() + timedelta(hours=14)).date()

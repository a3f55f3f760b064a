"""Time that stands still from Saturday 00:00 to Monday 00:00 in a player's zone."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo


def _working_weeks(start: datetime, zone: ZoneInfo) -> Iterator[tuple[datetime, datetime]]:
    """From `start` on, each stretch in which time runs. In UTC, where a day always has 24 hours."""
    today = start.astimezone(zone).date()
    monday = today - timedelta(days=today.weekday())
    while True:
        begin, end = (
            datetime.combine(monday + timedelta(days=days), time(), zone).astimezone(UTC) for days in (0, 5)
        )
        if end > start:
            yield max(begin, start), end
        monday += timedelta(days=7)


def moment_after(start: datetime, duration: timedelta, zone: ZoneInfo) -> datetime:
    weeks = _working_weeks(start, zone)
    while True:
        begin, end = next(weeks)
        if duration <= end - begin:
            return begin + duration
        duration -= end - begin


def time_between(start: datetime, until: datetime, zone: ZoneInfo) -> timedelta:
    total = timedelta()
    for begin, end in _working_weeks(start, zone):
        if begin >= until:
            break
        total += min(end, until) - begin
    return total

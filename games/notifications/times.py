"""Times on a player's own clock: quiet hours, a daily hour, and lead times before a deadline."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from games.engine.errors import quoted
from games.notifications.models import Preferences
from games.service.problems import Invalid
from games.text.refusals import notifications as refusals

MAX_LEAD = timedelta(days=14)

_DAY = timedelta(days=1)
_UNITS = {"d": _DAY, "h": timedelta(hours=1), "m": timedelta(minutes=1), "s": timedelta(seconds=1)}
_UNIT_WORDS = {
    "%": "%",
    "d": "d day days t tag tage j jour jours g giorno giorni",
    "h": "h hr hrs hour hours std stunde stunden heure heures ora ore",
    "m": "m min mins minute minutes minuten minuto minuti",
    "s": "s sec secs second seconds sek sekunde sekunden seconde secondes secondo secondi",
}
_UNIT_OF = {word: unit for unit, words in _UNIT_WORDS.items() for word in words.split()}
_LEAD = re.compile(rf"([0-9]{{1,7}}(?:\.[0-9]{{1,3}})?) ?({'|'.join(_UNIT_OF)})")


class Span(NamedTuple):
    start: datetime
    end: datetime


def _moment(day: date, at: time, zone: ZoneInfo, *, fold: int = 0) -> datetime:
    """When the clocks first show `at` (with `fold`, last), or jump over it.

    It is in UTC, because Python adds and compares times of one zone by the wall clock.
    """
    wall = datetime.combine(day, at)
    first, second = (wall.replace(tzinfo=zone, fold=which).astimezone(UTC) for which in (0, 1))
    if first <= second:
        return second if fold else first
    while second.astimezone(zone).replace(tzinfo=None) < wall:
        second += timedelta(minutes=1)
    return second


def quiet_span(preferences: Preferences, moment: datetime) -> Span | None:
    """The quiet hours that `moment` lies in."""
    start, end, zone = preferences.quiet_from, preferences.quiet_until, preferences.player.zone
    if start is None or end is None:
        return None
    today = moment.astimezone(zone).date()
    for day in (today - _DAY, today):
        span = Span(_moment(day, start, zone), _moment(day + _DAY * (end < start), end, zone, fold=1))
        if span.start <= moment < span.end:
            return span
    return None


def next_at_hour(hour: int, zone: ZoneInfo, *, after: datetime) -> datetime:
    today = after.astimezone(zone).date()
    moments = (_moment(today + _DAY * days, time(hour), zone) for days in range(3))
    return next(moment for moment in moments if moment > after)


def read_lead(text: str) -> str:
    """A lead time in its stored form: `10 %` is `10%`, `2 Hours` is `2h`. Raises Invalid."""
    if found := _LEAD.fullmatch(" ".join(text.lower().replace(",", ".").split())):
        lead = f"{float(found[1]):.10g}{_UNIT_OF[found[2]]}"
        if lead != "100%" and timedelta(0) < lead_time(lead, MAX_LEAD) <= MAX_LEAD:
            return lead
    raise Invalid(refusals.BAD_LEAD(text=quoted(text), days=MAX_LEAD.days))


def lead_time(lead: str, whole: timedelta) -> timedelta:
    """How long a stored lead time is, on a clock of `whole`."""
    return float(lead[:-1]) * (whole / 100 if lead.endswith("%") else _UNITS[lead[-1]])

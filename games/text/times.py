"""Durations and moments. As a sentence's value, a timedelta or a datetime needs none of these."""

from datetime import date, datetime, timedelta, tzinfo

from django.utils import timezone

from games.text.sentences import Sentence, Wording, date_parts, duration, moment_in_active_zone

__all__ = ["brief_duration", "duration", "in_figures", "moment", "written"]

_DAYS = Wording("duration.brief.days", "%(count)sd")
_HOURS = Wording("duration.brief.hours", "%(count)sh")
_MINUTES = Wording("duration.brief.minutes", "%(count)sm")
_SECONDS = Wording("duration.brief.seconds", "%(count)ss")
_TWO_UNITS = Wording("duration.brief.two_units", "%(larger)s %(smaller)s")

_DATES = {
    "day": Wording("date.day", "%(weekday)s %(day)s %(month)s"),
    "date": Wording("date.date", "%(day)s %(month)s %(year)s"),
    "month": Wording("date.month", "%(month)s %(year)s"),
    "date and time": Wording("date.date_and_time", "%(day)s %(month)s %(year)s, %(time)s"),
    # Translators: in these three, month and weekday are abbreviated.
    "brief day": Wording("date.brief_day", "%(weekday)s %(day)s %(month)s"),
    "brief date": Wording("date.brief_date", "%(day)s %(month)s %(year)s"),
    "brief time": Wording("date.brief_time", "%(day)s %(month)s, %(time)s"),
}
_IN_FIGURES = Wording("date.figures", "%(year)s-%(month)s-%(day)s")


def in_figures(day: date) -> Sentence:
    """As in "2027-01-04"."""
    return _IN_FIGURES(year=day.year, month=f"{day:%m}", day=f"{day:%d}")


def written(when: date, style: str) -> str:
    """In the active language and time zone: "Mon 4 Jan" is a `brief day`."""
    return str(_DATES[style](**date_parts(when, is_brief=style.startswith("brief"))))


def brief_duration(length: timedelta) -> Sentence:
    """As js/clock.js writes a running clock: "2d 3h"."""
    units = [(length.days, _DAYS), (length.seconds // 3600, _HOURS), (length.seconds // 60 % 60, _MINUTES)]
    parts = [unit(count=count) for count, unit in (units[:2] if length.days else units[1:]) if count]
    if len(parts) == 2:
        return _TWO_UNITS(larger=parts[0], smaller=parts[1])
    return parts[0] if parts else _SECONDS(count=length.seconds)


def moment(at: datetime, zone: tzinfo) -> str:
    """As in "Monday 4 January, 10:30 (Europe/Zurich)". It is rendered at once."""
    with timezone.override(zone):
        return str(moment_in_active_zone(at))

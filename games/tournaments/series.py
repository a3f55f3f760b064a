"""Tournaments that come back every month. The next opens as one starts, so there is always one to enter."""

import calendar
from copy import copy
from dataclasses import replace
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Count, Q
from django.utils import timezone

from games.play.lobby.options import DAY, Clock
from games.service.ids import new_id
from games.service.locks import one_at_a_time
from games.tournaments.creation import USUAL_OPTIONS, Announcement
from games.tournaments.models import Entry, Tournament

CUP_LENGTH = timedelta(days=60)
CUP_CLOCK = 2 * DAY


def next_start(start: datetime, day: int) -> datetime:
    """The first that is still to come, at the same time of day in the zone of `start`."""
    while True:
        year, month = start.year + start.month // 12, start.month % 12 + 1
        start = start.replace(year=year, month=month, day=min(day, calendar.monthrange(year, month)[1]))
        if start > timezone.now():
            return start


def open_next(tournament: Tournament) -> None:
    """Under the lock of `tournament`, in the transaction in which it ceases to be open."""
    if not (tournament.month_day and tournament.starts_at and tournament.director):
        return
    following = copy(tournament)
    following.pk, following.created_at = new_id(), timezone.now()
    start = next_start(tournament.starts_at.astimezone(tournament.zone), tournament.month_day)
    following.starts_at = following.due_at = start
    following.ends_at = tournament.ends_at and start + (tournament.ends_at - tournament.starts_at)
    following.save(force_insert=True)


def open_cup() -> None:
    """The site's own cup. Once one is full, another opens beside it."""
    # Looking first keeps an idle sweep from taking SQLite's write lock.
    if not settings.MONTHLY_CUP or _has_cup_with_room():
        return
    with one_at_a_time("monthly cup"):
        if not _has_cup_with_room():
            _next_cup().save(force_insert=True)


def _has_cup_with_room() -> bool:
    cups = Tournament.objects.filter(director=None, status=Tournament.Status.OPEN)
    entered = Count("entries", filter=Q(entries__status=Entry.Status.PLAYING))
    return any(cup.players < cup.most_players for cup in cups.annotate(players=entered))


def _next_cup() -> Tournament:
    start = next_start(timezone.now().replace(hour=12, minute=0, second=0, microsecond=0), day=1)
    return Announcement(
        name="",
        format=Tournament.Format.ALL_PLAY_ALL,
        options=replace(USUAL_OPTIONS, clock=Clock(seconds=max(CUP_CLOCK, settings.MIN_CLOCK_SECONDS))),
        starts_at=start,
        ends_at=start + CUP_LENGTH,
        fill_with_bots=True,
        monthly=True,
    ).draft(None)

"""Founding a club, changing its settings, and closing it."""

import re
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.clubs import selectors
from games.clubs.invitations import sending
from games.clubs.locks import lock_club
from games.clubs.models import Club, Membership
from games.players import accounts
from games.players.locks import lock_players
from games.players.models import Player
from games.service.limits import Limit
from games.service.problems import Conflict, Forbidden, Invalid
from games.text.refusals import clubs as refusals

MAX_DESCRIPTION = 2000
NEW_CLUBS = Limit("new clubs", 10, 86400)
PUZZLE_TIME = time(7)

_SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_RESERVED = ("new",)


class BadSlug(Invalid):
    pass


def this_week(club: Club) -> date:
    today = timezone.localdate(timezone=club.zone)
    return today - timedelta(days=today.weekday())


def next_puzzle_time(club: Club) -> datetime:
    monday = datetime.combine(this_week(club), PUZZLE_TIME, club.zone)
    return monday if monday > timezone.now() else monday + timedelta(weeks=1)


@transaction.atomic
def create_club(*, founder: Player, slug: str, **settings: Any) -> Club:
    """`settings` are as in `change_club`. Raises Invalid, Forbidden or RateLimited."""
    if founder.is_guest:
        raise Forbidden(refusals.GUEST)
    club = Club(slug=slug.strip().lower(), time_zone=founder.time_zone)
    if not _SLUG.fullmatch(club.slug):
        raise BadSlug(refusals.SLUG_MALFORMED)
    if club.slug in _RESERVED:
        raise BadSlug(refusals.SLUG_TAKEN(slug=club.slug))
    _apply(club, {"weekly_puzzle": True} | settings)
    lock_players(founder)
    try:
        with transaction.atomic():
            club.save()
    except IntegrityError:
        raise BadSlug(refusals.SLUG_TAKEN(slug=club.slug)) from None
    NEW_CLUBS.spend(founder.pk)
    club.memberships.create(player=founder, role=Membership.Role.ORGANISER)
    return club


def change_club(*, slug: str, organiser: Player, **settings: Any) -> None:
    """Takes `name`, `description`, `open`, `private`, `time_zone` and `weekly_puzzle`.

    Raises NotFound, Forbidden or Invalid.
    """
    with lock_club(slug, organiser, selectors.organisers_club) as club:
        _apply(club, settings)
        club.save()


def _apply(club: Club, settings: dict[str, Any]) -> None:
    club.name = " ".join(settings.get("name", club.name).split())
    club.description = settings.get("description", club.description)
    # To choose one of the two is to give up the other.
    club.open = settings.get("open", club.open and not settings.get("private"))
    club.private = settings.get("private", club.private and not settings.get("open"))
    if not club.name:
        raise Invalid(refusals.NO_NAME)
    if club.open and club.private:
        raise Invalid(refusals.OPEN_AND_PRIVATE)
    if "time_zone" in settings:
        club.time_zone = accounts.read_time_zone(settings["time_zone"])
    if not settings.get("weekly_puzzle", club.weekly_puzzle):
        club.puzzle_at = None
    elif club.puzzle_at is None or club.puzzle_at > timezone.now():
        club.puzzle_at = next_puzzle_time(club)


def close_club(*, slug: str, organiser: Player) -> None:
    """Raises NotFound, Forbidden or Conflict."""
    with lock_club(slug, organiser, selectors.organisers_club) as club:
        if club.tournaments.filter(ended_at=None).exists():
            raise Conflict(refusals.HAS_TOURNAMENTS)
        close(club)


def close(club: Club) -> None:
    """Under its lock. The row stays for its tournaments and games, private and without members."""
    club.open, club.private, club.puzzle_at = False, True, None
    club.description = club.invitation = ""
    club.save()
    sending.withdraw_all(club)
    for rows in (club.memberships, club.announcements, club.puzzles):
        rows.all().delete()
    club.board_games.filter(confirmer=None).delete()

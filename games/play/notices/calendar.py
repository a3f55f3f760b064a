"""A private iCalendar feed of the deadlines that a player has to meet."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.notifications.content import link
from games.notifications.mail.messages import message_id
from games.notifications.preferences import locked_preferences, preferences_of
from games.notifications.readers import as_read_by
from games.play import selectors
from games.play.models import Game
from games.play.notices.perspective import opponents, options_of
from games.players.models import Player
from games.service.problems import NotFound
from games.text.refusals import notifications as refusals

REFRESH = timedelta(hours=1)
SHORT = 10
BATCH = 100

_END = b"END:VCALENDAR\r\n"
# A calendar must have a component (RFC 5545), even with no deadline in it. This one shows nothing.
_UTC = (
    b"BEGIN:VTIMEZONE\r\nTZID:UTC\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000\r\n"
    b"TZOFFSETFROM:+0000\r\nTZOFFSETTO:+0000\r\nEND:STANDARD\r\nEND:VTIMEZONE\r\n"
)


def _signer() -> signing.Signer:
    return signing.Signer(salt="calendar", sep=".")


def feed_url(player: Player) -> str:
    return link(f"/calendar/{_signer().sign(f'{player.pk}-{preferences_of(player).feed_version}')}.ics")


@transaction.atomic
def renew_feed(player: Player) -> str:
    """A new address. The old one stops working."""
    preferences = locked_preferences(player)
    preferences.feed_version += 1
    preferences.save(update_fields=["feed_version"])
    return feed_url(player)


def feed_owner(token: str) -> Player:
    """Raises NotFound."""
    try:
        pk, version = _signer().unsign(token).split("-", 1)
    except signing.BadSignature:
        raise NotFound(refusals.NO_SUCH_CALENDAR) from None
    player = Player.objects.filter(pk=pk, is_active=True).first()
    if player is None or preferences_of(player).feed_version != int(version):
        raise NotFound(refusals.CALENDAR_MOVED)
    return player


def _due(player: Player) -> QuerySet[Game]:
    return selectors.waiting_on(player).filter(deadline__isnull=False).order_by("deadline", "id")


def is_long(player: Player) -> bool:
    """Whether the feed takes long enough to be worth streaming."""
    return Game.objects.filter(to_move=player, deadline__isnull=False)[SHORT:].exists()


def feed(player: Player) -> bytes:
    return b"".join(feed_chunks(player))


def feed_chunks(player: Player) -> Iterator[bytes]:
    # The library is large, and few players have a feed.
    from icalendar import Calendar, vDuration

    calendar = Calendar()
    calendar.add("prodid", "-//Triapon//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", settings.SITE_NAME)
    calendar.add("refresh-interval", vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    yield calendar.to_ical().removesuffix(_END) + _UTC
    # The ids are fixed first, so that a deadline that moves meanwhile is not listed twice.
    ids = list(_due(player).prefetch_related(None).values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        games = _due(player).filter(pk__in=ids[start : start + BATCH])
        with as_read_by(player):
            events = b"".join(_event(game, player) for game in games)
        yield events
    yield _END


def _event(game: Game, player: Player) -> bytes:
    from icalendar import Event

    event, url = Event(), link(f"/games/{game.pk}")
    event.add("uid", message_id(f"deadline.{game.pk}.{player.pk}").strip("<>"))
    event.add("sequence", game.version)
    event.add("dtstamp", game.turn_started_at or timezone.now())
    event.add("dtstart", game.deadline)
    event.add(
        "summary",
        _("Triapon: move in your game with %(names)s") % {"names": opponents(game.seats.all(), player)},
    )
    event.add("description", f"{options_of(game).for_players()}\n{url}")
    event.add("url", url)
    event.add("transp", "TRANSPARENT")
    content: bytes = event.to_ical()
    return content

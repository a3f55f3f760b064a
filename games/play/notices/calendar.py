"""A private iCalendar feed of the deadlines that a player has to meet."""

from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.utils import timezone

from games.notifications.content import link
from games.notifications.messages import message_id
from games.notifications.preferences import locked_preferences, preferences_of
from games.play import selectors
from games.play.notices import wording
from games.play.notices.scene import opponents
from games.players.models import Player
from games.service.problems import NotFound

REFRESH = timedelta(hours=1)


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
        pk, _, version = _signer().unsign(token).partition("-")
    except signing.BadSignature:
        raise NotFound("there is no such calendar") from None
    player = Player.objects.filter(pk=pk, is_active=True).first()
    if player is None or preferences_of(player).feed_version != int(version):
        raise NotFound("this calendar has a new address")
    return player


def feed(player: Player) -> bytes:
    # The library is large, and few players have a feed.
    from icalendar import Calendar, Event, vDuration

    calendar = Calendar()
    calendar.add("prodid", "-//Triapon//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Triapon")
    calendar.add("refresh-interval", vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    for game in selectors.waiting_on(player).filter(deadline__isnull=False).order_by("deadline", "id"):
        event, url = Event(), link(f"/games/{game.pk}")
        event.add("uid", message_id(f"deadline.{game.pk}.{player.pk}").strip("<>"))
        event.add("sequence", game.version)
        event.add("dtstamp", game.turn_started_at or timezone.now())
        event.add("dtstart", game.deadline)
        event.add("summary", f"Triapon: move in your game with {opponents(list(game.seats.all()), player)}")
        event.add("description", f"{wording.terms(game)}.\n{url}")
        event.add("url", url)
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    content: bytes = calendar.to_ical()
    return content

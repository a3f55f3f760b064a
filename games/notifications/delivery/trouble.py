"""Mail that our own trouble keeps back: the server is out of reach, or refuses our login, sender or quota."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from games.notifications.models import Channel, Delivery

# With fewer, and other mail going out, the fault may well lie with those players' providers.
MANY_PLAYERS = 3


@dataclass(frozen=True)
class Trouble:
    since: datetime
    reason: str
    mails: int


def held_mail() -> QuerySet[Delivery]:
    """What speaks of trouble for the whole site. A single player's delay is in `Delivery.held_since`."""
    mails = Delivery.objects.filter(channel=Channel.MAIL)
    # Only a pending delivery has a `due_at`, which is indexed.
    held = mails.filter(due_at__isnull=False, held_since__isnull=False)
    if 0 < held.values("notice__player").distinct()[:MANY_PLAYERS].count() < MANY_PLAYERS:
        sent = mails.filter(state=Delivery.State.SENT, bounces=0).order_by("-pk")
        if last_sent_at := sent.values_list("sent_at", flat=True).first():
            return held.filter(held_since__gte=last_sent_at)
    return held


def sending_trouble() -> Trouble | None:
    held = held_mail()
    oldest = held.order_by("held_since", "pk").first()
    if oldest is None or oldest.held_since is None:
        return None
    return Trouble(oldest.held_since, oldest.error, held.count())

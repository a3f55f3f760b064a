"""Mail that our own trouble keeps back: the server is out of reach, or refuses our login, sender or quota."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, Min, QuerySet

from games.notifications.models import Channel, Delivery


@dataclass(frozen=True)
class Trouble:
    since: datetime
    reason: str
    mails: int


def held_mail() -> QuerySet[Delivery]:
    # Only a pending delivery has a `due_at`, which is indexed.
    return Delivery.objects.filter(channel=Channel.MAIL, due_at__isnull=False, held_since__isnull=False)


def held_since(player_id: int, topic: str) -> datetime | None:
    """Since when mail to the player about `topic` has been kept back; None if none is."""
    held = held_mail().filter(notice__player=player_id, notice__topic=topic)
    since: datetime | None = held.aggregate(first=Min("held_since"))["first"]
    return since


def sent_late_at(player_id: int, topic: str) -> datetime | None:
    """When mail about `topic` that had been kept back last went to the player."""
    late = Delivery.objects.filter(
        notice__player=player_id, notice__topic=topic, state=Delivery.State.SENT, held_since__isnull=False
    )
    at: datetime | None = late.aggregate(last=Max("sent_at"))["last"]
    return at


def sending_trouble() -> Trouble | None:
    oldest = held_mail().order_by("held_since", "pk").first()
    if oldest is None or oldest.held_since is None:
        return None
    return Trouble(oldest.held_since, oldest.error, held_mail().count())

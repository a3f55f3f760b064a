"""What became of each of a player's notices, in words for an admin."""

from dataclasses import dataclass
from datetime import UTC, datetime

from games.notifications.models import Channel, Delivery, Notice, Reason

_NOT_RECORDED = "The reason was not recorded"


@dataclass(frozen=True)
class Fate:
    verdict: str
    detail: str = ""
    # The other side's last words.
    error: str = ""


def _time(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S}"


def _why(reason: str) -> str:
    return str(Reason(reason).label) if reason else _NOT_RECORDED


def mail_fate(notice: Notice) -> Fate:
    if notice.is_new:
        return Fate("Waiting", "No worker has picked it up yet")
    for delivery in notice.deliveries.all():
        if delivery.channel == Channel.MAIL:
            return fate_of(delivery)
    return Fate("Not sent", _why(notice.no_mail))


def fate_of(delivery: Delivery) -> Fate:
    to = f" to {delivery.address}" if delivery.address else ""
    if delivery.state == Delivery.State.SENT:
        if delivery.sent_at is None:
            return Fate("Sent", f"It was due at {_time(delivery.ready_at)}; the time was not recorded")
        late = f", held by our own trouble from {_time(delivery.held_since)}" if delivery.held_since else ""
        return Fate("Sent", f"{_time(delivery.sent_at)}{to}{late}")
    bounced = f"Sent at {_time(delivery.sent_at)}{to}, and bounced. " if delivery.sent_at else ""
    if delivery.state == Delivery.State.PARKED:
        why = f"{_why(delivery.reason)}. It goes once the address works, if it is still true"
        return Fate("Parked", bounced + why, delivery.error)
    if delivery.due_at is None:
        return Fate("Not sent", bounced + _why(delivery.reason), delivery.error)
    if not delivery.error:
        held = ", after quiet hours or the wait that saves needless mail" * (delivery.channel == Channel.MAIL)
        is_put_off = (delivery.ready_at - delivery.notice.created_at).total_seconds() > 1
        return Fate("Waiting", f"Due at {_time(delivery.ready_at)}{held * is_put_off}")
    ours = f"Held by our own trouble since {_time(delivery.held_since)}. " if delivery.held_since else ""
    return Fate("Retrying", f"{bounced}{ours}Next try at {_time(delivery.due_at)}", delivery.error)

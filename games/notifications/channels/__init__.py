"""The ways out. Each has a `prepare`, which reads the database and returns a `Send` that does not."""

from collections.abc import Callable

from django.utils.crypto import salted_hmac

from games.notifications.models import Delivery

Send = Callable[[], None]


class Undelivered(Exception):
    """A fault that may pass."""

    def __init__(self, reason: object) -> None:
        # The other side chose these words, and they are stored and shown.
        printable = "".join(char if char.isprintable() else " " for char in str(reason)[:1000])
        super().__init__(" ".join(printable.split())[:200])


class OwnTrouble(Undelivered):
    """The fault is the site's, or its provider's."""


class ChannelDown(OwnTrouble):
    """Nothing else would get through now, either."""


class Refused(Undelivered):
    """The address is gone for good."""


def stable_id(delivery: Delivery) -> str:
    """The same on every try, unlike that of any other site, and not to be guessed."""
    made = f"{delivery.pk} {delivery.notice.created_at.timestamp():.0f}"
    return f"{delivery.pk}-{salted_hmac('delivery', made, algorithm='sha256').hexdigest()[:20]}"

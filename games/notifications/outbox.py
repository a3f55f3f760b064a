"""The way in. A notice is written in the transaction that causes it; a worker does the rest."""

from collections.abc import Sequence

from celery import current_app
from django.utils import timezone

from games.notifications.models import Notice, Reason
from games.players.models import Player
from games.service import prepared
from games.service.queueing import enqueue


def post(notices: Sequence[Notice], *, hurry: bool = True) -> None:
    """One insert. Without `hurry` the broker is not told, and the next sweep finds them."""
    if not notices:
        return
    if any(notice.key for notice in notices):
        Notice.objects.bulk_create(notices, ignore_conflicts=True)
    else:
        prepared.insert(notices)
    if hurry:
        wake()


def note_over_quota(player: Player, kind: str, topic: str = "") -> None:
    """Leave a trace, once a day, of mail that its daily allowance has kept back."""
    key = f"rationed {player.pk} {kind} {topic} {timezone.now():%y%m%d}"
    trace = Notice(player=player, kind=kind, topic=topic, key=key, is_new=False, no_mail=Reason.RATIONED)
    post([trace], hurry=False)


def wake() -> None:
    """Have a worker look at the outbox once this transaction has committed."""
    # By name, because the task imports everything that posts.
    enqueue(current_app.tasks["notifications.dispatch"])

"""What becomes of a delivery after a try: sent, tried again later, or given up."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.notifications.channels import ChannelDown, OwnTrouble, Refused, Undelivered
from games.notifications.kinds import kind_of
from games.notifications.mail import addresses
from games.notifications.models import Channel, Delivery, Endpoint, Reason

logger = logging.getLogger(__name__)

# The pause between tries starts at one sweep, and doubles up to this many.
LONGEST_PAUSE = {Channel.MAIL: 20, Channel.PUSH: 60, Channel.WEBHOOK: 120}
PATIENCE = {
    Channel.MAIL: timedelta(days=14),
    Channel.PUSH: timedelta(days=1),
    Channel.WEBHOOK: timedelta(days=3),
}


def pending(batch: Sequence[Delivery]) -> QuerySet[Delivery]:
    """Those of `batch` that have not been replaced meanwhile."""
    return Delivery.objects.filter(pk__in=[each.pk for each in batch], state=Delivery.State.PENDING)


def close(batch: Sequence[Delivery], state: Delivery.State, reason: Reason) -> None:
    """Leave `batch` unsent. Its last error stays on record."""
    pending(batch).update(state=state, due_at=None, reason=reason)


@transaction.atomic
def record(batch: Sequence[Delivery], error: BaseException | None) -> None:
    delivery = batch[0]
    if error and not isinstance(error, Undelivered):
        logger.error("Delivery %s could not be made", delivery.pk, exc_info=error)
        error = OwnTrouble("a fault on our side")
    words = str(error or "")
    if delivery.endpoint and delivery.endpoint.last_error != words:
        Endpoint.objects.filter(pk=delivery.endpoint.pk).update(last_error=words)
    if error is None:
        _mark_sent(batch)
        return
    pending(batch).update(attempts=delivery.attempts + 1, error=words, address=delivery.address)
    if delivery.channel == Channel.MAIL:
        _note_hold(batch, error)
    if isinstance(error, Refused):
        _stop_using_address(batch, words)
    elif timezone.now() - delivery.ready_at > PATIENCE[Channel(delivery.channel)]:
        logger.warning("Giving up delivery %s by %s: %s", delivery.pk, delivery.channel, words)
        close(batch, Delivery.State.FAILED, Reason.GIVEN_UP)
    else:
        if delivery.channel == Channel.MAIL:
            logger.warning("Mail %s will be tried again: %s", delivery.pk, words)
        # The sender makes few tries at a server that is down, so those need little backing off.
        most = 4 if isinstance(error, ChannelDown) else LONGEST_PAUSE[Channel(delivery.channel)]
        pause = timedelta(seconds=settings.SWEEP_SECONDS * min(2 ** min(delivery.attempts, 10), most))
        pending(batch).update(due_at=timezone.now() + pause)


def _mark_sent(batch: Sequence[Delivery]) -> None:
    first = batch[0]
    # It has gone, even if it was replaced on its way. But a quick bounce can be here before us.
    gone = Delivery.objects.filter(pk__in=[each.pk for each in batch]).exclude(
        pk=first.pk, bounces__gt=first.bounces
    )
    gone.update(
        state=Delivery.State.SENT,
        sent_at=timezone.now(),
        address=first.address,
        due_at=None,
        error="",
        reason="",
    )


def _note_hold(batch: Sequence[Delivery], error: BaseException) -> None:
    now = timezone.now()
    since = Coalesce("held_since", Value(now)) if isinstance(error, OwnTrouble) else None
    pending(batch).update(held_since=since)
    if isinstance(error, ChannelDown):
        # Only a few mails probe a server that is down, and the others are held no less.
        untried = Delivery.objects.filter(channel=Channel.MAIL, due_at__lte=now, held_since=None)
        free = untried.select_for_update(skip_locked=True).values("pk")
        Delivery.objects.filter(pk__in=free).update(held_since=now, error=str(error))


def _stop_using_address(batch: Sequence[Delivery], words: str) -> None:
    notice, endpoint = batch[0].notice, batch[0].endpoint
    is_kept = endpoint is None and kind_of(notice).waits_for_address
    close(batch, Delivery.State.PARKED if is_kept else Delivery.State.FAILED, Reason.REFUSED)
    if endpoint is None:
        addresses.suspend(player=notice.player, address=batch[0].address, reason=words)
    elif endpoint.channel == Channel.PUSH:
        Endpoint.objects.filter(pk=endpoint.pk).delete()
    else:
        Endpoint.objects.filter(pk=endpoint.pk).update(is_active=False)

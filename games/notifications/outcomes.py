"""What becomes of a delivery after a try: sent, tried again later, or given up."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.notifications import addresses
from games.notifications.channels import ChannelDown, Refused, Undelivered
from games.notifications.kinds import kind_of
from games.notifications.models import Channel, Delivery, Endpoint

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


def close(batch: Sequence[Delivery], state: Delivery.State, error: str = "") -> None:
    pending(batch).update(state=state, due_at=None, error=error)


@transaction.atomic
def record(batch: Sequence[Delivery], error: BaseException | None) -> None:
    delivery = batch[0]
    if error and not isinstance(error, Undelivered):
        logger.error("Delivery %s could not be made", delivery.pk, exc_info=error)
        error = Undelivered("a fault on our side")
    reason = str(error or "")
    if delivery.endpoint and delivery.endpoint.last_error != reason:
        Endpoint.objects.filter(pk=delivery.endpoint.pk).update(last_error=reason)
    if error is None:
        close(batch, Delivery.State.SENT)
    elif isinstance(error, Refused):
        _stop_using_address(batch, reason)
    elif timezone.now() - delivery.ready_at > PATIENCE[Channel(delivery.channel)]:
        logger.warning("Giving up delivery %s by %s: %s", delivery.pk, delivery.channel, reason)
        close(batch, Delivery.State.FAILED, reason)
    else:
        if delivery.channel == Channel.MAIL:
            logger.warning("Mail %s will be tried again: %s", delivery.pk, reason)
        # A round makes few tries at a server that is down, so those need little backing off.
        most = 4 if isinstance(error, ChannelDown) else LONGEST_PAUSE[Channel(delivery.channel)]
        pause = timedelta(seconds=settings.SWEEP_SECONDS * min(2 ** min(delivery.attempts, 10), most))
        pending(batch).update(due_at=timezone.now() + pause, attempts=delivery.attempts + 1, error=reason)


def _stop_using_address(batch: Sequence[Delivery], reason: str) -> None:
    notice, endpoint = batch[0].notice, batch[0].endpoint
    is_kept = endpoint is None and kind_of(notice).waits_for_address
    close(batch, Delivery.State.PARKED if is_kept else Delivery.State.FAILED, reason)
    if endpoint is None:
        addresses.suspend(player=notice.player, address=notice.player.email, reason=reason)
    elif endpoint.channel == Channel.PUSH:
        Endpoint.objects.filter(pk=endpoint.pk).delete()
    else:
        Endpoint.objects.filter(pk=endpoint.pk).update(is_active=False)

"""Sends what is due. A delivery is claimed for a lease, and marked sent only afterwards."""

from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import datetime, timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games.notifications.channels import ChannelDown, Send, mail, push, webhook
from games.notifications.delivery import outcomes
from games.notifications.delivery.backlog import Backlog, with_players
from games.notifications.delivery.dispatch import sending_time
from games.notifications.delivery.loading import Wishes
from games.notifications.kinds import LOUD, kind_of
from games.notifications.mail import addresses, connections
from games.notifications.models import Channel, Delivery, Reason
from games.notifications.preferences import why_unwanted
from games.notifications.readers import as_read_by
from games.service import sweep

# How many of a channel are under way at once. A player has one slot at most, so a slow address
# holds up nobody else.
SLOTS = {Channel.MAIL: 4, Channel.PUSH: 8, Channel.WEBHOOK: 8}
MAX_BATCH = 200

_PREPARE = {Channel.MAIL: mail.prepare, Channel.PUSH: push.prepare, Channel.WEBHOOK: webhook.prepare}


def lease() -> timedelta:
    """Short, so that a killed worker delays little. A living one renews it."""
    return timedelta(seconds=2 * settings.SWEEP_SECONDS + 3)


def next_due() -> datetime | None:
    waiting = Delivery.objects.filter(due_at__isnull=False).order_by("due_at")
    firsts = (waiting.filter(channel=channel).values_list("due_at", flat=True).first() for channel in SLOTS)
    return min(filter(None, firsts), default=None)


def send_due() -> None:
    """Goes on until nothing is due. This thread does all the reading and writing; the pool only sends."""
    under_way: dict[Future[None], list[Delivery]] = {}
    down_until: dict[str, datetime] = {}
    locked: set[int] = set()
    backlogs, has_just_looked = {channel: Backlog(channel) for channel in SLOTS}, True
    renewed_at = timezone.now()
    with (
        connections.kept_open(),
        ThreadPoolExecutor(sum(SLOTS.values()), thread_name_prefix="sender") as pool,
    ):
        while True:
            now = timezone.now()
            working = [channel for channel in SLOTS if down_until.get(channel, now) <= now]
            has_taken = False
            for channel in working:
                busy = [
                    batch[0].notice.player_id for batch in under_way.values() if batch[0].channel == channel
                ]
                if len(busy) < SLOTS[channel] and (due := backlogs[channel].take(busy, locked)):
                    has_taken, batch = True, [due[0]]
                    if _claim(batch[0], locked) and (send := _prepare(batch, due[1])):
                        under_way[pool.submit(send)] = batch
            if not has_taken and not under_way:
                if has_just_looked:
                    return
                backlogs = {channel: Backlog(channel) for channel in SLOTS}
            has_just_looked = not has_taken and not under_way

            for future in wait(under_way, 0 if has_taken else 0.25, FIRST_COMPLETED).done:
                batch, error = under_way.pop(future), future.exception()
                if isinstance(error, ChannelDown):
                    down_until[batch[0].channel] = timezone.now() + timedelta(seconds=settings.SWEEP_SECONDS)
                outcomes.record(batch, error)
                backlogs[Channel(batch[0].channel)].look_again()

            if under_way and timezone.now() - renewed_at > lease() / 3:
                renewed_at = timezone.now()
                _extend_lease([delivery for batch in under_way.values() for delivery in batch])


def _claim(delivery: Delivery, locked: set[int]) -> bool:
    """Whoever moves `due_at` has the delivery. A stuck row joins `locked`, and holds up no other."""
    unclaimed = Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at)
    try:
        with sweep.lock_limit():
            return bool(unclaimed.update(due_at=timezone.now() + lease()))
    except OperationalError as error:
        if not sweep.is_held_up(error):
            raise
        locked.add(delivery.pk)
        return False


def _prepare(batch: list[Delivery], wishes: Wishes) -> Send | None:
    """Adds to `batch` what goes out with it, and gives what sends it. A fault counts as a failed try."""
    try:
        batch += _companions(batch[0])
        # Every mail, push and webhook is put into words in here.
        with as_read_by(batch[0].notice.player):
            send = _check_and_write(batch, wishes)
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        outcomes.record(batch, error)
        return None
    if send and batch[1:]:
        _extend_lease(batch)
    return send


def _extend_lease(deliveries: list[Delivery]) -> None:
    outcomes.pending(deliveries).update(due_at=timezone.now() + lease())


def _companions(delivery: Delivery) -> list[Delivery]:
    """The later ones that go out with `delivery`."""
    notice = delivery.notice
    if not kind_of(notice).is_batched or delivery.channel not in LOUD:
        return []
    alike = notice.player.notices.filter(topic=notice.topic, kind=notice.kind)
    waiting = Delivery.objects.filter(
        notice__in=alike, channel=delivery.channel, endpoint=delivery.endpoint, state=Delivery.State.PENDING
    )
    return list(with_players(waiting).exclude(pk=delivery.pk).order_by("pk")[: MAX_BATCH - 1])


def _check_and_write(batch: list[Delivery], wishes: Wishes) -> Send | None:
    """What sends `batch`; or None, having dropped it or put it off. Much may have changed since dispatch."""
    delivery = batch[0]
    notice, channel = delivery.notice, Channel(delivery.channel)
    kind, player = kind_of(notice), notice.player
    preferences = wishes.preferences
    if not player.is_active:
        unwanted: Reason | None = Reason.INACTIVE
    elif delivery.endpoint and not delivery.endpoint.is_active:
        unwanted = Reason.ENDPOINT_OFF
    else:
        unwanted = why_unwanted(preferences, kind, channel, is_muted=wishes.is_muted)
    needs_address = channel == Channel.MAIL and not kind.is_account_mail
    summary = None if unwanted else kind.summarise(notice)
    if summary is None:
        outcomes.close([delivery], Delivery.State.DROPPED, unwanted or Reason.LAPSED)
    elif needs_address and (reason := addresses.why_unreachable(preferences)):
        outcomes.close(
            batch, Delivery.State.PARKED if kind.waits_for_address else Delivery.State.DROPPED, reason
        )
    elif (moment := sending_time(notice, summary, preferences, channel)) > timezone.now():
        # From here on it waits on purpose.
        outcomes.pending([delivery]).update(ready_at=moment, due_at=moment, held_since=None)
    elif send := _PREPARE[channel](batch, summary):
        return send
    else:
        outcomes.close(batch, Delivery.State.DROPPED, Reason.EMPTY)
    return None

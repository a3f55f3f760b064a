"""Sends what is due. A delivery is claimed for a lease, and marked sent only afterwards."""

from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import datetime, timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from games.notifications.channels import ChannelDown, Send, mail, push, webhook
from games.notifications.delivery import outcomes
from games.notifications.delivery.dispatch import sending_time
from games.notifications.kinds import LOUD, kind_of
from games.notifications.mail import addresses
from games.notifications.models import Channel, Delivery, Reason
from games.notifications.preferences import is_muted, preferences_of, why_unwanted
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


class Round:
    """Goes on until nothing is due. Its own thread does all the reading and writing; the pool only waits."""

    def __init__(self) -> None:
        self._under_way: dict[Future[None], list[Delivery]] = {}
        self._down_until: dict[str, datetime] = {}
        self._locked: set[int] = set()
        self._renewed_at = timezone.now()

    def run(self) -> None:
        with ThreadPoolExecutor(sum(SLOTS.values()), thread_name_prefix="courier") as pool:
            while True:
                started = [self._start_one(pool, channel) for channel in SLOTS]
                if not any(started) and not self._under_way:
                    return
                patience = 0 if any(started) else 0.25
                for future in wait(self._under_way, patience, FIRST_COMPLETED).done:
                    self._finish(self._under_way.pop(future), future.exception())
                self._renew()

    def _start_one(self, pool: ThreadPoolExecutor, channel: Channel) -> bool:
        now = timezone.now()
        busy = [
            batch[0].notice.player_id for batch in self._under_way.values() if batch[0].channel == channel
        ]
        if len(busy) >= SLOTS[channel] or self._down_until.get(channel, now) > now:
            return False
        due = _with_players().filter(channel=channel, due_at__lte=now).exclude(notice__player__in=busy)
        delivery = due.exclude(pk__in=self._locked).order_by("due_at", "pk").first()
        if delivery is None:
            return False
        if self._claim(delivery):
            batch = [delivery]
            try:
                batch += _companions(delivery)
                if send := _prepare(batch):
                    if batch[1:]:
                        outcomes.pending(batch).update(due_at=now + lease())
                    self._under_way[pool.submit(send)] = batch
            except (OperationalError, InterfaceError):
                raise
            except Exception as error:
                self._finish(batch, error)
        return True

    def _claim(self, delivery: Delivery) -> bool:
        """Whoever moves `due_at` has the delivery. One whose row is stuck holds up no other."""
        unclaimed = Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at)
        try:
            with sweep.lock_limit():
                return bool(unclaimed.update(due_at=timezone.now() + lease()))
        except OperationalError as error:
            if not sweep.is_held_up(error):
                raise
            self._locked.add(delivery.pk)
            return False

    def _finish(self, batch: list[Delivery], error: BaseException | None) -> None:
        if isinstance(error, ChannelDown):
            self._down_until[batch[0].channel] = timezone.now() + timedelta(seconds=settings.SWEEP_SECONDS)
        outcomes.record(batch, error)

    def _renew(self) -> None:
        now = timezone.now()
        if self._under_way and now - self._renewed_at > lease() / 3:
            self._renewed_at = now
            held = [delivery for batch in self._under_way.values() for delivery in batch]
            outcomes.pending(held).update(due_at=now + lease())


def _with_players() -> QuerySet[Delivery]:
    return Delivery.objects.select_related("notice__player", "endpoint")


def _companions(delivery: Delivery) -> list[Delivery]:
    """The later ones that go out with `delivery`."""
    notice = delivery.notice
    if not kind_of(notice).is_batched or delivery.channel not in LOUD:
        return []
    alike = notice.player.notices.filter(topic=notice.topic, kind=notice.kind)
    waiting = _with_players().filter(
        notice__in=alike, channel=delivery.channel, endpoint=delivery.endpoint, state=Delivery.State.PENDING
    )
    return list(waiting.exclude(pk=delivery.pk).order_by("pk")[: MAX_BATCH - 1])


def _prepare(batch: list[Delivery]) -> Send | None:
    """What sends `batch`; or None, having dropped it or put it off. Much may have changed since dispatch."""
    delivery = batch[0]
    notice, channel = delivery.notice, Channel(delivery.channel)
    kind, player = kind_of(notice), notice.player
    preferences = preferences_of(player)
    if not player.is_active:
        unwanted: Reason | None = Reason.INACTIVE
    elif delivery.endpoint and not delivery.endpoint.is_active:
        unwanted = Reason.ENDPOINT_OFF
    else:
        unwanted = why_unwanted(preferences, kind, channel, is_muted=is_muted(player, notice.topic))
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

"""Hands each new notice to the channels that its player wants."""

from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import product

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.notifications import kinds, times
from games.notifications.content import Summary
from games.notifications.kinds import LOUD, kind_of
from games.notifications.models import Channel, Delivery, Endpoint, Notice, Preferences, Reason
from games.notifications.preferences import is_muted, is_wanted, preferences_of, why_unwanted
from games.service import sweep

# Quiet hours hold a notice only if this much is left afterwards, to wake up and act on it.
TIME_TO_ACT = timedelta(hours=1)


def new_notices() -> QuerySet[Notice]:
    return Notice.objects.filter(is_new=True)


def in_batches(notices: QuerySet[Notice], action: Callable[[QuerySet[Notice]], object]) -> None:
    """`action` must take its batch out of `notices`. Rows that are locked are left for next time."""
    # Looking first keeps an idle sweep from taking SQLite's write lock.
    while notices.exists():
        with transaction.atomic():
            free = notices.select_for_update(skip_locked=True).values_list("pk", flat=True)
            if not (ids := list(free[: sweep.BATCH])):
                return
            action(Notice.objects.filter(pk__in=ids))


def dispatch_all() -> None:
    # In quick play most notices are out of date by now, and those go in bulk.
    in_batches(
        new_notices().filter(kinds.lapsed()), lambda batch: batch.update(is_new=False, no_mail=Reason.LAPSED)
    )
    sweep.for_each(new_notices(), "created_at", _dispatch)


def sending_time(notice: Notice, summary: Summary, preferences: Preferences, channel: str) -> datetime:
    """The first moment from now on at which `notice` may go by `channel`."""
    moment, kind = timezone.now(), kind_of(notice)
    if channel not in LOUD or not kind.label:
        return moment
    if kind.wait:
        moment = max(moment, notice.created_at + kind.wait(notice, preferences))
    quiet = times.quiet_span(preferences, moment)
    if quiet and (summary.deadline is None or summary.deadline >= quiet.end + TIME_TO_ACT):
        return quiet.end
    return moment


def _dispatch(notice_id: int) -> None:
    # The reading comes before the transaction, because on SQLite a transaction makes moves wait.
    notice = new_notices().select_related("player").filter(pk=notice_id).first()
    if notice is None:
        return
    kind, player = kind_of(notice), notice.player
    if not player.is_active:
        # Its data may be that of an account that has been erased since.
        new_notices().filter(pk=notice_id).update(is_new=False, no_mail=Reason.INACTIVE, data={})
        return
    summary = kind.summarise(notice)
    if summary is None:
        new_notices().filter(pk=notice_id).update(is_new=False, no_mail=Reason.LAPSED)
        return
    preferences, muted = preferences_of(player), is_muted(player, notice.topic)
    wanted = [channel for channel in Channel if is_wanted(preferences, kind, channel, is_muted=muted)]
    # Whoever posted it may have said it in another mail.
    if notice.no_mail and Channel.MAIL in wanted:
        wanted.remove(Channel.MAIL)
    places: list[tuple[str, Endpoint | None]] = [(Channel.MAIL, None)] if Channel.MAIL in wanted else []
    places += [(each.channel, each) for each in player.endpoints.filter(channel__in=wanted, is_active=True)]
    deliveries = []
    for channel, endpoint in places:
        at = sending_time(notice, summary, preferences, channel)
        deliveries.append(Delivery(notice=notice, channel=channel, endpoint=endpoint, ready_at=at, due_at=at))
    no_mail = notice.no_mail or why_unwanted(preferences, kind, Channel.MAIL, is_muted=muted) or ""
    with transaction.atomic():
        unclaimed = new_notices().filter(pk=notice_id)
        if unclaimed.update(is_new=False, in_inbox=Channel.INBOX in wanted, no_mail=no_mail):
            _replace_earlier(notice, wanted, deliveries)
            Delivery.objects.bulk_create(deliveries)


def _replace_earlier(notice: Notice, channels: list[Channel], successors: list[Delivery]) -> None:
    """This is what keeps a night, or an outage, from ending in a flood."""
    kind = kind_of(notice)
    if not kind.series:
        return
    earlier = notice.player.notices.filter(
        topic=notice.topic, kind__in=kinds.series_of(kind), pk__lt=notice.pk
    )
    if Channel.INBOX in channels:
        earlier.filter(in_inbox=True).update(in_inbox=False)
    if kind.is_batched:
        return
    unsent = Delivery.objects.filter(
        notice__in=earlier,
        channel__in=[channel for channel in channels if channel in LOUD],
        state__in=(Delivery.State.PENDING, Delivery.State.PARKED),
    )
    if not (replaced := list(unsent)):
        return
    unsent.update(state=Delivery.State.DROPPED, reason=Reason.REPLACED, due_at=None)
    # The player is still unwarned, though the new mail has not been tried yet.
    for old, new in product(replaced, successors):
        if old.held_since and old.channel == new.channel:
            new.held_since, new.error = old.held_since, old.error

"""Hands each new notice to the channels that its player wants."""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.notifications import kinds, times
from games.notifications.content import Summary
from games.notifications.delivery import loading
from games.notifications.delivery.loading import Wishes
from games.notifications.kinds import LOUD, kind_of
from games.notifications.models import Channel, Delivery, Endpoint, Notice, Preferences, Reason
from games.notifications.preferences import is_wanted, why_unwanted
from games.service import sweep, watchdog

logger = logging.getLogger(__name__)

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
    try:
        while _dispatch_oldest():
            watchdog.progress()
    except Exception:
        # Taken one by one below, the notice at fault is named, and holds up no other.
        logger.debug("A batch of notices could not be dispatched", exc_info=True)
    sweep.for_each(new_notices(), "created_at", lambda pk: _dispatch(list(_with_players().filter(pk=pk))))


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


@dataclass
class _Plan:
    """What is to become of a notice."""

    notice: Notice
    no_mail: str
    channels: list[Channel] = field(default_factory=list)
    deliveries: list[Delivery] = field(default_factory=list)


def _with_players() -> QuerySet[Notice]:
    return new_notices().select_related("player")


def _dispatch_oldest() -> bool:
    """Whether any was done. A batch ends before a notice that could replace another in it."""
    batch: dict[tuple[int, str], Notice] = {}
    for notice in _with_players().order_by("created_at", "pk")[: loading.BATCH]:
        if batch.setdefault((notice.player_id, notice.topic), notice) is not notice:
            break
    with sweep.lock_limit():
        return _dispatch(list(batch.values()))


def _dispatch(notices: Sequence[Notice]) -> bool:
    if not notices:
        return False
    # The reading comes before the transaction, because on SQLite a transaction makes moves wait.
    endpoints = defaultdict(list)
    for endpoint in Endpoint.objects.filter(player__in={each.player_id for each in notices}, is_active=True):
        endpoints[endpoint.player_id].append(endpoint)
    plans = [
        _plan(notice, wishes, endpoints[notice.player_id])
        for notice, wishes in zip(notices, loading.load(notices), strict=True)
    ]
    with transaction.atomic():
        unclaimed = new_notices().filter(pk__in=[each.pk for each in notices])
        claimed = set(unclaimed.select_for_update(skip_locked=True).values_list("pk", flat=True))
        plans = [plan for plan in plans if plan.notice.pk in claimed]
        alike = defaultdict(list)
        for plan in plans:
            alike[Channel.INBOX in plan.channels, plan.no_mail].append(plan.notice.pk)
        for (in_inbox, no_mail), ids in alike.items():
            # Its data may be that of an account that has been erased since.
            erased: dict[str, object] = {"data": {}} if no_mail == Reason.INACTIVE else {}
            Notice.objects.filter(pk__in=ids).update(
                is_new=False, in_inbox=in_inbox, no_mail=no_mail, **erased
            )
        _replace_earlier([plan for plan in plans if plan.channels and kind_of(plan.notice).series])
        Delivery.objects.bulk_create([each for plan in plans for each in plan.deliveries])
    return bool(plans)


def _plan(notice: Notice, wishes: Wishes, endpoints: Sequence[Endpoint]) -> _Plan:
    kind, (preferences, muted) = kind_of(notice), wishes
    if not notice.player.is_active:
        return _Plan(notice, Reason.INACTIVE)
    if (summary := kind.summarise(notice)) is None:
        return _Plan(notice, Reason.LAPSED)
    wanted = [channel for channel in Channel if is_wanted(preferences, kind, channel, is_muted=muted)]
    # Whoever posted it may have said it in another mail.
    if notice.no_mail and Channel.MAIL in wanted:
        wanted.remove(Channel.MAIL)
    places: list[tuple[str, Endpoint | None]] = [(Channel.MAIL, None)] if Channel.MAIL in wanted else []
    places += [(each.channel, each) for each in endpoints if each.channel in wanted]
    deliveries = []
    for channel, endpoint in places:
        at = sending_time(notice, summary, preferences, channel)
        deliveries.append(Delivery(notice=notice, channel=channel, endpoint=endpoint, ready_at=at, due_at=at))
    no_mail = notice.no_mail or why_unwanted(preferences, kind, Channel.MAIL, is_muted=muted) or ""
    return _Plan(notice, no_mail, wanted, deliveries)


def _replace_earlier(plans: Sequence[_Plan]) -> None:
    """This is what keeps a night, or an outage, from ending in a flood."""
    if not plans:
        return
    by_thread = {(plan.notice.player_id, plan.notice.topic): plan for plan in plans}

    def successor(pk: int, player_id: int, topic: str, name: str) -> _Plan | None:
        plan, kind = by_thread.get((player_id, topic)), kinds.find(name)
        is_later = plan and kind and pk < plan.notice.pk and kind.series == kind_of(plan.notice).series
        return plan if is_later else None

    players, topics = zip(*by_thread, strict=True)
    near = Notice.objects.filter(player__in=players, topic__in=topics)
    shown = near.filter(in_inbox=True).values_list("pk", "player", "topic", "kind")
    if hidden := [row[0] for row in shown if (plan := successor(*row)) and Channel.INBOX in plan.channels]:
        Notice.objects.filter(pk__in=hidden).update(in_inbox=False)

    unsent = Delivery.objects.filter(
        channel__in=LOUD, state__in=(Delivery.State.PENDING, Delivery.State.PARKED)
    )
    replaced = []
    for old in unsent.filter(notice__in=near).select_related("notice"):
        plan = successor(old.notice.pk, old.notice.player_id, old.notice.topic, old.notice.kind)
        if plan and old.channel in plan.channels and not kind_of(plan.notice).is_batched:
            replaced.append(old.pk)
            # The player is still unwarned, though the new mail has not been tried yet.
            for new in plan.deliveries:
                if old.held_since and old.channel == new.channel:
                    new.held_since, new.error = old.held_since, old.error
    if replaced:
        unsent.filter(pk__in=replaced).update(
            state=Delivery.State.DROPPED, reason=Reason.REPLACED, due_at=None
        )

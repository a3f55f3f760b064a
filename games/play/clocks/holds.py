"""Puts off the timeout of a player whom the site could not warn or hear, for a day at most.

The deadline moves on in steps, so that pages and reminders always show a time that holds.
"""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, Max, Min, Q, QuerySet
from django.utils import timezone

from games.notifications import outbox
from games.notifications.inbound import imap
from games.notifications.models import Channel, Delivery, Notice, Reason
from games.play.clocks import timekeeping
from games.play.events import EventType
from games.play.game.locked_game import LockedGame, lock_game
from games.play.models import Game
from games.play.notices import refused_replies
from games.play.notices.catalogue import REMINDER
from games.service import sweep
from games.service.models import Hold

logger = logging.getLogger(__name__)

LONGEST_HOLD = timedelta(days=1)
LEAST_TIME, MOST_TIME = timedelta(hours=1), timedelta(days=1)
# A warning that nobody has tried to send for this long is stuck in our own queue.
STUCK_AFTER = timedelta(minutes=10)

_WARNINGS = (EventType.TURN, REMINDER)


class _Trouble(NamedTuple):
    cause: Hold.Cause
    since: datetime


@dataclass(frozen=True)
class HoldStatus:
    cause: str
    since: datetime
    held: int
    given_up: int
    given_up_at: datetime | None


def status() -> list[HoldStatus]:
    """For each cause, the timeouts that are held now, and those on which a hold ran out in the last day."""
    rows = Hold.objects.values("cause").annotate(
        since=Min("deadline"),
        held=Count("pk", filter=Q(given_up_at=None)),
        given_up=Count("given_up_at"),
        last=Max("given_up_at"),
    )
    return [
        HoldStatus(row["cause"], row["since"], row["held"], row["given_up"], row["last"])
        for row in rows.order_by("cause")
    ]


def overdue(before: datetime) -> QuerySet[Game]:
    """Games whose player should have timed out by `before`. A hold moves the deadline, so none is held."""
    return Game.objects.filter(deadline__lte=before, to_move__isnull=False)


def put_off(locked: LockedGame) -> bool:
    """Whether the mover, whose time is up, is not to lose yet. They may be given time."""
    game = locked.game
    assert game.deadline
    if _may_have_replied(locked, game.deadline):
        return True
    hold = Hold.objects.filter(game_id=game.pk, ply=game.ply).first()
    if hold and hold.given_up_at:
        return False
    if trouble := _mailbox_trouble(locked) or _sending_trouble(locked):
        return _hold(locked, trouble, hold)
    if hold:
        _release(locked, hold)
    elif lead := _lost_lead_time(locked, game.deadline):
        ensure_time(locked, lead)
    return game.deadline is None or game.deadline > locked.now


def _hold(locked: LockedGame, trouble: _Trouble, hold: Hold | None) -> bool:
    game, is_first = locked.game, hold is None
    assert game.deadline
    hold = hold or Hold(game_id=game.pk, ply=game.ply, deadline=game.deadline, trouble_since=trouble.since)
    hold.cause = trouble.cause
    left = hold.deadline + LONGEST_HOLD - locked.now
    if left > timedelta():
        logger.warning("The timeout in game %s is held: trouble with %s", game.pk, hold.cause)
        # An unsent reminder lapses at the deadline, so one has to take its place.
        remind = is_first or hold.cause == Hold.Cause.SENDING
        ensure_time(locked, min(_fair_time(locked, hold), left), remind=remind)
        game.remind_at = None
    else:
        logger.error("The timeout in game %s is held no longer, despite trouble with %s", game.pk, hold.cause)
        hold.given_up_at = locked.now
    hold.save()
    return hold.given_up_at is None


def release_due() -> None:
    """End the holds whose trouble is over, and leave their players fair time."""
    sweep.for_each(Hold.objects.filter(given_up_at=None), "deadline", _reconsider)
    if (old := Hold.objects.filter(given_up_at__lt=timezone.now() - timedelta(days=1))).exists():
        old.delete()


def _reconsider(hold_id: int) -> None:
    rows = Hold.objects.filter(pk=hold_id, given_up_at=None)
    if not (game_id := rows.values_list("game_id", flat=True).first()):
        return
    if not Game.objects.filter(pk=game_id).exists():
        rows.delete()
        return
    with lock_game(game_id) as locked:
        if not (hold := rows.first()):
            return
        if locked.game.ply != hold.ply or not locked.game.to_move_id:
            hold.delete()
        elif not (_mailbox_trouble(locked) or _sending_trouble(locked) or _is_on_its_way(locked, hold)):
            _release(locked, hold)


def _release(locked: LockedGame, hold: Hold) -> None:
    ensure_time(locked, _fair_time(locked, hold))
    hold.delete()


def _fair_time(locked: LockedGame, hold: Hold) -> timedelta:
    return min(max(locked.now - hold.trouble_since, LEAST_TIME), MOST_TIME)


def ensure_time(locked: LockedGame, time: timedelta, *, remind: bool = True) -> None:
    """Leave the mover `time`, or the game's whole clock if that is less, and tell them so."""
    game, seat = locked.game, locked.mover
    time = min(time, timedelta(seconds=game.clock_seconds))
    if game.deadline and game.deadline >= locked.now + time:
        return
    timekeeping.stop(locked)
    seat.time_left = max(seat.time_left, time)
    timekeeping.start(locked)
    if remind and game.deadline:
        outbox.post([Notice(player=seat.player, kind=REMINDER, topic=game.pk, data={"ply": game.ply})])


def _can_reply(locked: LockedGame) -> bool:
    player = locked.mover.player
    return bool(settings.IMAP_URL and settings.REPLY_ADDRESS and player and player.email_verified)


def _may_have_replied(locked: LockedGame, deadline: datetime) -> bool:
    """Whether the mailbox, though in reach, may hold a reply that came in time."""
    if not _can_reply(locked):
        return False
    mailbox = imap.progress()
    if mailbox.failing_since:
        # The poll that is under way may be the one that gets through.
        return mailbox.reading_until is not None and mailbox.reading_until > locked.now
    return mailbox.read_at is None or mailbox.read_at < deadline or locked.game.pk in mailbox.waiting_for


def _mailbox_trouble(locked: LockedGame) -> _Trouble | None:
    since = imap.unread_since() if _can_reply(locked) else None
    return _Trouble(Hold.Cause.MAILBOX, since) if since else None


def _notices(locked: LockedGame) -> QuerySet[Notice]:
    return Notice.objects.filter(player=locked.game.to_move_id)


def _warnings(locked: LockedGame) -> QuerySet[Notice]:
    return _notices(locked).filter(topic=locked.game.pk, kind__in=_WARNINGS, data__ply=locked.game.ply)


def _mails(notices: QuerySet[Notice]) -> QuerySet[Delivery]:
    return Delivery.objects.filter(channel=Channel.MAIL, notice__in=notices).order_by("pk")


def _sending_trouble(locked: LockedGame) -> _Trouble | None:
    """Whether the last warning of this turn, or other word that it runs, is unsent through our fault."""
    mail, since = _mails(_warnings(locked)).last(), None
    if mail and (mail.state == Delivery.State.PENDING or mail.reason == Reason.LAPSED):
        since = mail.held_since
    if not since:
        kinds = Q(kind=refused_replies.KIND.name, topic=locked.game.pk) | Q(kind=EventType.VACATION_ENDED)
        unsent = _mails(_notices(locked).filter(kinds)).filter(state=Delivery.State.PENDING)
        since = unsent.aggregate(first=Min("held_since"))["first"]
    # Without a heartbeat a stuck queue cannot be told from a site that was not running.
    if not since and locked.heart.web_at:
        waiting = _warnings(locked).filter(is_new=True).aggregate(first=Min("created_at"))["first"]
        if mail and mail.state == Delivery.State.PENDING and not mail.attempts:
            waiting = mail.ready_at
        since = waiting if waiting and locked.now - waiting > STUCK_AFTER else None
    return _Trouble(Hold.Cause.SENDING, since) if since else None


def _is_on_its_way(locked: LockedGame, hold: Hold) -> bool:
    """Only a warning that has been tried shows that sending works again."""
    if hold.cause != Hold.Cause.SENDING:
        return False
    warnings = _warnings(locked)
    untried = _mails(warnings).filter(state=Delivery.State.PENDING, attempts=0)
    return warnings.filter(is_new=True).exists() or untried.exists()


def _lost_lead_time(locked: LockedGame, deadline: datetime) -> timedelta | None:
    """The notice that the last warning should have given, if our trouble cost it over half of that."""
    mail, started = _mails(_warnings(locked)).last(), locked.game.turn_started_at
    if not (mail and mail.held_since and mail.sent_at and started and mail.sent_at > started):
        return None
    lead = min(deadline - min(mail.ready_at, mail.held_since), MOST_TIME)
    return lead if deadline - mail.sent_at < lead / 2 else None

"""A relay accepts every address, and reports a refusal later: by mail (RFC 3464), or by a webhook."""

import re
from datetime import timedelta
from email.message import Message

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.notifications import kinds
from games.notifications.channels import Undelivered, stable_id
from games.notifications.inbound.incoming import Incoming, Unreadable, field_values
from games.notifications.kinds import kind_of
from games.notifications.mail import addresses, mailboxes
from games.notifications.mail.refusals import Cause, cause_of
from games.notifications.models import Channel, Delivery, Notice, Reason

# In sweeps. Bounces cost a sender its good name, so tries are few; together they outlast a daily quota.
PAUSES = (4, 12, 36, 108, 324, 972, 2916)

_NAME = r"(([0-9]{1,18})-[0-9a-f]{20})"
_OUR_ID = re.compile(f"<{_NAME}@")
_TYPE = re.compile(r"\A\s*[A-Za-z][\w-]*\s*;")


@transaction.atomic
def note(report: Incoming) -> None:
    """Act on a report of failure, if it shows a Message-ID that only we and its sender have seen."""
    try:
        parts = list(report.whole().walk())
    except Unreadable:
        return
    if (delivery := _quoted_delivery(parts)) is None:
        return
    # Earlier versions did not record the address.
    address = delivery.address or delivery.notice.player.email
    for part in parts:
        is_final, is_original = (
            mailboxes.is_same(_field(part, name).strip("<>"), address)
            for name in ("Final-Recipient", "Original-Recipient")
        )
        if not (_field(part, "Action").lower().startswith("failed") and (is_final or is_original)):
            continue
        _act(delivery, address, _field(part, "Status"), _field(part, "Diagnostic-Code"), is_final=is_final)
        return


@transaction.atomic
def note_failure(*, name: str, recipient: str, status: str, words: str) -> None:
    """Act on a provider's event. `name` is our Message-ID, or the part of it before the `@`."""
    delivery = _delivery(re.match(f"<?{_NAME}(?:@|$)", name))
    if delivery is None:
        return
    # A quick event can be here before the worker has noted the address.
    address = delivery.address or delivery.notice.player.email
    # A provider repeats a webhook, and until the mail is sent again there is no new bounce.
    is_repeated = delivery.bounces and delivery.state != Delivery.State.SENT
    if mailboxes.is_same(recipient, address) and not is_repeated:
        _act(delivery, address, status, words, is_final=True)


def _act(delivery: Delivery, address: str, status: str, diagnostic: str, *, is_final: bool) -> None:
    cause = cause_of(diagnostic, status=status)
    words = str(Undelivered(diagnostic if cause is cause_of(diagnostic) else f"{status} {diagnostic}"))
    # Where mail is forwarded, it is another address that is gone.
    if cause is Cause.ADDRESS_GONE and is_final:
        _suspend(delivery, address, words)
    else:
        _send_again(delivery, words or status, is_ours=cause is Cause.OURS)


def _field(part: Message, name: str) -> str:
    """Without the type in front, as in `smtp; 550 …`. The rest may hold semicolons of its own."""
    return _TYPE.sub("", next(iter(field_values(part, name)), "")).strip()


def _quoted_delivery(parts: list[Message]) -> Delivery | None:
    quoted = (
        str(part.get_payload(decode=True))
        if part.get_content_type() == "text/rfc822-headers"
        else str(part["Message-ID"])
        for part in parts[1:]
    )
    return _delivery(next(filter(None, map(_OUR_ID.search, quoted)), None))


def _delivery(found: re.Match[str] | None) -> Delivery | None:
    if not found:
        return None
    delivery = Delivery.objects.select_for_update().filter(pk=found[2], channel=Channel.MAIL).first()
    return delivery if delivery and stable_id(delivery) == found[1] else None


def _reopen(delivery: Delivery, state: Delivery.State, **fields: object) -> None:
    """Undo "sent", also for those that went in the same mail."""
    notice = delivery.notice
    # A bounce can be quicker than the worker that marks the mail as sent.
    in_mail = Q(pk=delivery.pk, state__in=(Delivery.State.SENT, Delivery.State.PENDING))
    if delivery.sent_at and kind_of(notice).is_batched:
        in_mail |= Q(state=Delivery.State.SENT, sent_at=delivery.sent_at)
    alike = notice.player.notices.filter(topic=notice.topic, kind=notice.kind)
    Delivery.objects.filter(in_mail, notice__in=alike, channel=Channel.MAIL).update(
        state=state, bounces=delivery.bounces + 1, **fields
    )


def _is_replaced(notice: Notice) -> bool:
    kind = kind_of(notice)
    later = notice.player.notices.filter(topic=notice.topic, kind__in=kinds.series_of(kind), pk__gt=notice.pk)
    return not kind.is_batched and later.filter(deliveries__channel=Channel.MAIL).exists()


def _suspend(delivery: Delivery, address: str, words: str) -> None:
    notice = delivery.notice
    is_kept = kind_of(notice).waits_for_address and not _is_replaced(notice)
    state = Delivery.State.PARKED if is_kept else Delivery.State.FAILED
    _reopen(delivery, state, reason=Reason.REFUSED, error=words, due_at=None, held_since=None)
    if not addresses.suspend(player=notice.player, address=address, reason=words) and is_kept:
        # The player has moved on to another address, where it can go now.
        parked = Delivery.objects.filter(pk=delivery.pk, state=state)
        parked.update(state=Delivery.State.PENDING, due_at=timezone.now(), reason="")


def _send_again(delivery: Delivery, words: str, *, is_ours: bool) -> None:
    notice, now = delivery.notice, timezone.now()
    if delivery.bounces >= len(PAUSES) or _is_replaced(notice):
        _reopen(delivery, Delivery.State.FAILED, reason=Reason.BOUNCED, error=words, due_at=None)
    else:
        due_at = now + timedelta(seconds=settings.SWEEP_SECONDS * PAUSES[delivery.bounces])
        since = (delivery.held_since or now) if is_ours else None
        _reopen(delivery, Delivery.State.PENDING, error=words, due_at=due_at, held_since=since)
    if kind_of(notice).waits_for_address:
        addresses.report_bounce(player=notice.player, reason=words)

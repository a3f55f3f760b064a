"""Sends a mail, and tells a refused address from a fault that may pass."""

import smtplib
from collections.abc import Sequence

from django.core.mail import EmailMessage

from games.notifications.channels import ChannelDown, OwnTrouble, Refused, Send, Undelivered, stable_id
from games.notifications.content import Summary
from games.notifications.kinds import kind_of
from games.notifications.mail import connections, messages, unsubscribing
from games.notifications.mail.mailboxes import UNUSABLE, ascii_address
from games.notifications.mail.refusals import Cause, cause_of
from games.notifications.models import Delivery

_TOO_LARGE = 552


def prepare(batch: Sequence[Delivery], summary: Summary) -> Send | None:
    """Notes on the deliveries where they go. Raises Refused if that is no usable address."""
    notice = batch[0].notice
    kind, player = kind_of(notice), notice.player
    letter = kind.write([each.notice for each in batch]) if kind.write else None
    if letter is None:
        return None
    address = letter.to or player.email
    for delivery in batch:
        delivery.address = address
    try:
        ascii_address(address)
    except ValueError as error:
        raise Refused(f"{UNUSABLE}: {error}") from None
    message = messages.build(
        letter,
        to=address,
        name=stable_id(batch[0]),
        thread=f"{notice.topic}.{player.pk}" if notice.topic else "",
        links=None if kind.is_account_mail else unsubscribing.links_for(notice),
    )
    return lambda: send(message)


def send(message: EmailMessage) -> None:
    """Raises Undelivered, or one of its kinds."""
    try:
        messages.encode_addresses(message)
    except ValueError as error:
        raise OwnTrouble(f"{UNUSABLE}: {error}") from None
    try:
        connections.send(message)
    except smtplib.SMTPSenderRefused as error:
        fault = OwnTrouble if error.smtp_code == _TOO_LARGE else ChannelDown
        raise fault(_reply(error.smtp_code, error.smtp_error)) from error
    except smtplib.SMTPRecipientsRefused as error:
        raise _refusal(_reply(*next(iter(error.recipients.values()))), is_about_recipient=True) from error
    except smtplib.SMTPDataError as error:
        raise _refusal(_reply(error.smtp_code, error.smtp_error), is_about_recipient=False) from error
    except OSError as error:
        raise OwnTrouble(error) from error


def _reply(code: int, words: bytes | str) -> str:
    return f"{code} {words.decode(errors='replace') if isinstance(words, bytes) else words}"


def _refusal(reply: str, *, is_about_recipient: bool) -> Undelivered:
    cause = cause_of(reply, is_about_recipient=is_about_recipient)
    # It is our own server that speaks, so what it does not lay on the recipient is ours.
    return {Cause.ADDRESS_GONE: Refused, Cause.RECIPIENT: Undelivered}.get(cause, OwnTrouble)(reply)


def is_final(reply: str) -> bool:
    """Whether a reply to RCPT, such as `550 5.1.1 No such user`, says that the address is gone."""
    return cause_of(reply) is Cause.ADDRESS_GONE

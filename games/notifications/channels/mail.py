"""Sends a mail, and tells a refused address from a fault that may pass."""

import contextlib
import re
import smtplib
from collections.abc import Sequence

from django.core.mail import EmailMessage, get_connection

from games.notifications import messages, unsubscribing
from games.notifications.channels import ChannelDown, Refused, Send, Undelivered, stable_id
from games.notifications.content import Summary
from games.notifications.kinds import kind_of
from games.notifications.models import Delivery

# Refusals that are about our own set-up (RFC 3463 classes 3, 5, 6 and 7, or our address), or a full
# mailbox. Were they taken as final, one wrong password would suspend every player.
_NOT_THE_ADDRESS = re.compile(
    r"^(?!55[0134])|\b5\.(?:[3567]\.\d+|2\.[23]|1\.[78])\b|sender (?:address|verif)|"
    r"relay(?:ing)? (?:access )?(?:denied|not)|unable to relay|authenticat",
    re.IGNORECASE,
)


def prepare(batch: Sequence[Delivery], summary: Summary) -> Send | None:
    notice = batch[0].notice
    kind, player = kind_of(notice), notice.player
    letter = kind.write([each.notice for each in batch]) if kind.write else None
    if letter is None:
        return None
    message = messages.build(
        letter,
        to=player.email,
        name=stable_id(batch[0]),
        thread=f"{notice.topic}.{player.pk}" if notice.topic else "",
        exits=None if kind.is_account_mail else unsubscribing.exits(notice),
    )
    return lambda: send(message)


def send(message: EmailMessage) -> None:
    """Raises Undelivered, or one of its kinds."""
    connection = get_connection()
    try:
        try:
            connection.open()
        except OSError as error:
            raise ChannelDown(f"the mail server cannot be used: {error}") from error
        connection.send_messages([message])
    except smtplib.SMTPRecipientsRefused as error:
        raise _refusal(*next(iter(error.recipients.values()))) from error
    except smtplib.SMTPDataError as error:
        raise _refusal(error.smtp_code, error.smtp_error) from error
    except OSError as error:
        raise Undelivered(error) from error
    finally:
        # A mail that has been accepted is sent, however the goodbye goes.
        with contextlib.suppress(OSError):
            connection.close()


def _refusal(code: int, words: bytes | str) -> Undelivered:
    reply = f"{code} {words.decode(errors='replace') if isinstance(words, bytes) else words}"
    return Refused(reply) if is_final(reply) else Undelivered(reply)


def is_final(reply: str) -> bool:
    """Whether an SMTP reply, such as `550 5.1.1 No such user`, says that the address is gone."""
    return not _NOT_THE_ADDRESS.search(reply)

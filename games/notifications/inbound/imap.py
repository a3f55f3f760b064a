"""Fetches mail from the IMAP mailbox at TRIAPON_IMAP_URL. What has been dealt with is marked as read."""

import contextlib
import imaplib
import logging
import ssl
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import InterfaceError, OperationalError

from games.notifications.inbound.incoming import MAX_BYTES

if TYPE_CHECKING:
    from imap_tools import BaseMailBox

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 20


@contextlib.contextmanager
def _mailbox() -> Iterator["BaseMailBox"]:
    """Raises OSError."""
    from imap_tools import ImapToolsError, MailBox, MailBoxStartTls, MailBoxUnencrypted

    url = urlsplit(settings.IMAP_URL)
    host = url.hostname or "localhost"
    box: BaseMailBox | None = None
    try:
        # Without a context of its own, imaplib accepts any certificate.
        if url.scheme == "imaps":
            box = MailBox(host, url.port or 993, TIMEOUT_SECONDS, ssl_context=ssl.create_default_context())
        elif url.scheme == "imap+tls":
            box = MailBoxStartTls(host, url.port or 143, TIMEOUT_SECONDS, ssl.create_default_context())
        else:
            box = MailBoxUnencrypted(host, url.port or 143, TIMEOUT_SECONDS)
        user, password = unquote(url.username or ""), unquote(url.password or "")
        log_in = box.login if f"{user}{password}".isascii() else box.login_utf8
        log_in(user, password, unquote(url.path.strip("/")) or "INBOX")
        yield box
    except (imaplib.IMAP4.error, ImapToolsError) as error:
        raise OSError(f"the IMAP server refused: {error}") from error
    finally:
        if box:
            with contextlib.suppress(OSError, imaplib.IMAP4.error, ImapToolsError):
                box.logout()


def check() -> None:
    """Raises OSError unless the mailbox can be opened."""
    with _mailbox():
        pass


def poll(receive: Callable[[bytes], object]) -> None:
    """Hand each unread mail to `receive`, oldest first. One that it did not finish stays unread."""
    try:
        with _mailbox() as box:
            for uid in box.uids("UNSEEN", charset=None):
                # No more is fetched than it takes to see that a mail is too large.
                _, found = box.client.uid("FETCH", uid, f"(BODY.PEEK[]<0.{MAX_BYTES + 1}>)")
                if raw := next((each[1] for each in found if isinstance(each, tuple)), None):
                    box.client.uid("STORE", uid, "+FLAGS", _flags_after(receive, raw))
    except OSError as error:
        logger.warning("The mailbox could not be read: %s", error)


def _flags_after(receive: Callable[[bytes], object], raw: bytes) -> str:
    try:
        receive(raw)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("A mail could not be handled, and is flagged in the mailbox")
        return r"(\Seen \Flagged)"
    return r"(\Seen)"

"""Fetches mail from the IMAP mailbox at TRIAPON_IMAP_URL.

The database holds the mark of what is handled, since anybody who opens a mail sets \\Seen. A keyword on each
handled mail is for when that mark is out of date, as in a restored backup.
"""

import contextlib
import hashlib
import imaplib
import logging
import ssl
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.db.models import Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.notifications.inbound.incoming import MAX_BYTES
from games.service.models import HandledMail, Mailbox

if TYPE_CHECKING:
    from imap_tools import BaseMailBox

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 20
KEYWORD = "TriaponHandled"
DIGESTS_KEPT_FOR = timedelta(days=60)


class Deferred(Exception):
    """A mail has to wait for the next poll. The argument names what it waits for."""


class _Withheld(Exception):
    """The server has a mail, and fails to send it."""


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


def progress() -> Mailbox:
    """How far the mailbox has been read."""
    return Mailbox.objects.filter(pk=1).first() or Mailbox(pk=1)


def unread_since() -> datetime | None:
    """Since when every poll has failed."""
    return progress().failing_since if settings.IMAP_URL else None


def note_restore() -> None:
    """The database has gone back in time, and the mailbox has not."""
    Mailbox.objects.update(is_restored=True, reading_until=None, failing_since=None)


def poll(receive: Callable[[bytes], object]) -> None:
    """Hand each new mail to `receive`, oldest first. One that it did not finish comes again."""
    started = timezone.now()
    Mailbox.objects.get_or_create(pk=1)
    # The lease only saves work: two polls at once each go through all the mail that they find.
    if not Mailbox.objects.exclude(reading_until__gt=started).update(reading_until=_lease_end()):
        return
    try:
        with _mailbox() as box:
            waiting_for = _Reading(box, receive).run()
    except Exception as error:
        Mailbox.objects.update(reading_until=None, failing_since=Coalesce("failing_since", Value(started)))
        if not isinstance(error, OSError):
            raise
        logger.warning("The mailbox could not be read: %s", error)
    else:
        Mailbox.objects.update(
            reading_until=None, failing_since=None, read_at=started, waiting_for=waiting_for
        )
        HandledMail.objects.filter(at__lt=started - DIGESTS_KEPT_FOR).delete()


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=2 * settings.SWEEP_SECONDS + 3)


class _Reading:
    """One pass through the open mailbox."""

    def __init__(self, box: "BaseMailBox", receive: Callable[[bytes], object]) -> None:
        self.box, self.receive, self.mark = box, receive, progress()
        selected: dict[str, Any] = box.client.untagged_responses
        flags = b" ".join(selected.get("PERMANENTFLAGS", []))
        self.keeps_keywords = rb"\*" in flags or KEYWORD.encode() in flags
        url = urlsplit(settings.IMAP_URL)
        validity = selected.get("UIDVALIDITY", [b""])[-1]
        name = (url.username, url.hostname, url.path.strip("/") or "INBOX", validity)
        self.identity = hashlib.sha256(repr(name).encode()).hexdigest()

    def run(self) -> list[str]:
        """Returns what the deferred mails wait for. Raises OSError."""
        mark = self.mark
        if mark.identity != self.identity or mark.is_restored:
            self._start_afresh()
        # `N:*` also matches the last mail when that is below N.
        new = [uid for uid in self._search(f"UID {mark.last_uid + 1}:*") if uid > mark.last_uid]
        waiting_for, withheld = set(), []
        for uid in [*mark.backlog, *new]:
            backlog = [other for other in mark.backlog if other != uid]
            try:
                self._handle(uid)
            except Deferred as deferred:
                waiting_for.add(str(deferred))
                backlog = sorted([*backlog, uid])
            except _Withheld:
                withheld.append(uid)
                backlog = sorted([*backlog, uid])
            mark.backlog, mark.last_uid = backlog, max(mark.last_uid, uid)
            mark.reading_until = _lease_end()
            mark.save(update_fields=["backlog", "last_uid", "reading_until"])
        if withheld:
            raise OSError(f"the IMAP server does not hand over the mail with the UID {withheld[0]}")
        return sorted(waiting_for)

    def _search(self, criteria: str) -> list[int]:
        return sorted(map(int, self.box.uids(criteria, charset=None)))

    def _start_afresh(self) -> None:
        """The mark does not fit this mailbox, so its flags have to say which mail is new."""
        mark, every = self.mark, self._search("ALL")
        if not mark.identity:
            # Before there was a mark, handled mail was told by being read.
            new = self._search(f"UNSEEN UNKEYWORD {KEYWORD}" if self.keeps_keywords else "UNSEEN")
        elif mark.identity == self.identity:
            unhandled = self._search(f"UNKEYWORD {KEYWORD}" if self.keeps_keywords else "UNSEEN")
            new = [uid for uid in unhandled if uid > mark.last_uid or uid in mark.backlog]
        else:
            # IMAP compares dates in the server's time zone, hence the day to spare.
            day = (mark.read_at or timezone.now()) - timedelta(days=1)
            recent = f"OR UNSEEN SINCE {day.day}-{imaplib.Months[day.month]}-{day.year}"  # type: ignore[attr-defined]
            new = self._search(f"{recent} UNKEYWORD {KEYWORD}" if self.keeps_keywords else recent)
        mark.identity, mark.is_restored, mark.last_uid = self.identity, False, max(every, default=0)
        mark.backlog = [uid for uid in new if uid <= mark.last_uid]
        mark.save(update_fields=["identity", "is_restored", "last_uid", "backlog"])

    def _handle(self, uid: int) -> None:
        # No more is fetched than it takes to see that a mail is too large.
        status, found = self.box.client.uid("FETCH", str(uid), f"(BODY.PEEK[]<0.{MAX_BYTES + 1}>)")
        raw = next((each[1] for each in found if isinstance(each, tuple)), None)
        if status != "OK" and self._search(f"UID {uid}"):
            raise _Withheld
        if not raw:
            return
        digest, flags = hashlib.sha256(raw).hexdigest(), [r"\Seen", *[KEYWORD] * self.keeps_keywords]
        if not (uid in self.mark.backlog and HandledMail.objects.filter(pk=digest).exists()):
            try:
                self.receive(raw)
            except (OperationalError, InterfaceError, Deferred):
                raise
            except Exception:
                logger.exception("A mail could not be handled, and is flagged in the mailbox")
                flags.append(r"\Flagged")
            HandledMail.objects.get_or_create(pk=digest, defaults={"at": timezone.now()})
        self.box.client.uid("STORE", str(uid), "+FLAGS", f"({' '.join(flags)})")

"""Connections to the mail server, kept open while there is more to send."""

import contextlib
import smtplib
import threading
from collections.abc import Iterator

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

from games.notifications.channels import ChannelDown

_CLOSING = 421

_lock = threading.Lock()
_idle: list[BaseEmailBackend] = []
_keepers = 0


def describe() -> str:
    """For operators: where mail goes."""
    if settings.MAIL_PROVIDER:
        return f"through the API of {settings.MAIL_PROVIDER}"
    if settings.EMAIL_BACKEND.endswith("smtp.EmailBackend"):
        return f"through {settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    return f"into {settings.MAIL_DIR}"


@contextlib.contextmanager
def kept_open() -> Iterator[None]:
    """Within this, a connection that has sent a mail serves the next one, in whichever thread."""
    global _keepers
    with _lock:
        _keepers += 1
    try:
        yield
    finally:
        with _lock:
            _keepers -= 1
        while connection := _take_idle():
            _close(connection)


def send(message: EmailMessage) -> None:
    """Raises ChannelDown, or what the backend raises."""
    if used := _take_idle():
        try:
            return _send_on(used, message)
        except OSError as error:
            if not _is_worn_out(error):
                raise
    connection = get_connection()
    try:
        connection.open()
    except OSError as error:
        _close(connection)
        raise ChannelDown(f"the mail server cannot be used: {error}") from error
    return _send_on(connection, message)


def _is_worn_out(error: OSError) -> bool:
    """Servers end a session that is idle or has sent its share. That is no verdict on the mail."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return any(code == _CLOSING for code, _ in error.recipients.values())
    if isinstance(error, smtplib.SMTPDataError):
        return error.smtp_code == _CLOSING
    return isinstance(error, smtplib.SMTPServerDisconnected | smtplib.SMTPSenderRefused)


def _take_idle() -> BaseEmailBackend | None:
    with _lock:
        return _idle.pop() if _idle else None


def _send_on(connection: BaseEmailBackend, message: EmailMessage) -> None:
    try:
        connection.send_messages([message])
    except BaseException:
        # It may have stopped in the middle of a mail.
        _close(connection)
        raise
    with _lock:
        if _keepers:
            _idle.append(connection)
            return
    _close(connection)


def _close(connection: BaseEmailBackend) -> None:
    # A mail that has been accepted is sent, however the goodbye goes.
    with contextlib.suppress(OSError):
        connection.close()

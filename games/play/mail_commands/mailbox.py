"""Replies that wait in the IMAP mailbox."""

from django.conf import settings

from games.notifications.inbound import imap
from games.play.mail_commands import replies


def read() -> None:
    if settings.IMAP_URL:
        imap.poll(replies.receive_or_defer)

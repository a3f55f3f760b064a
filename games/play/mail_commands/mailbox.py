"""Replies that wait in the IMAP mailbox, and the memory of those that have been handled."""

from django.conf import settings
from django.utils import timezone

from games.notifications.inbound import imap
from games.play.mail_commands import replies
from games.service.models import HandledMail


def read() -> None:
    if settings.IMAP_URL:
        imap.poll(replies.receive_or_defer)
    elif settings.REPLY_ADDRESS:
        # A poll does this too. Looking first keeps an idle sweep from taking SQLite's write lock.
        old = HandledMail.objects.filter(at__lt=timezone.now() - imap.DIGESTS_KEPT_FOR)
        if old.exists():
            old.delete()

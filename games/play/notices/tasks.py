"""Registers the kinds of notice about games, their share of the digest, and their sweep steps."""

from django.conf import settings

import games.play.notices.catalogue  # noqa: F401  (registers its kinds)
from games.notifications import digest, kinds, preferences
from games.notifications.inbound import imap
from games.play.mail_commands import replies
from games.play.notices import digest_sections, refused_replies, reminders
from games.service import sweep

kinds.register(refused_replies.KIND)
preferences.on_reschedule(reminders.reconsider)
for _source in (digest_sections.your_turn, digest_sections.challenges, digest_sections.their_turn):
    digest.section(_source)


# Within the sweep, and ahead of its timeouts: a move that lies in the mailbox has come in time.
@sweep.step
def read_mailbox() -> None:
    if settings.IMAP_URL:
        imap.poll(replies.receive_or_defer)


@sweep.step
def remind_players() -> None:
    reminders.post_due()

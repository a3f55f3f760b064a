"""Registers the kinds of notice about games and their share of the digest."""

import games.play.notices.catalogue  # noqa: F401  (registers its kinds)
from games.notifications import digest, kinds, preferences
from games.play.notices import digest_sections, refused_replies, reminders

kinds.register(refused_replies.KIND)
preferences.on_reschedule(reminders.reconsider)
for _source in (digest_sections.your_turn, digest_sections.challenges, digest_sections.their_turn):
    digest.section(_source)

from games.notifications import digest, kinds, preferences
from games.play.notices import blocks, catalogue, digest_sections, reminders
from games.players import moderation

for kind in catalogue.KINDS:
    kinds.register(kind)
kinds.hide(blocks.FROM_BLOCKED)
moderation.on_block(blocks.drop_unsent)
preferences.on_reschedule(reminders.reconsider)
digest.section(digest_sections.your_turn)
digest.section(digest_sections.challenges)
digest.section(digest_sections.their_turn)

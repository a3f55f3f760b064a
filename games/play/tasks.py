from celery import shared_task

from games.notifications import digest, kinds, preferences
from games.play.analysis import advice
from games.play.bots import playing
from games.play.clocks import vacations
from games.play.mail_commands import setup as mail_commands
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
mail_commands.register()


# A message says that a search waits. Which is done next is up to `search_queue`.
@shared_task(name="play_bot")
def play_bot(game_id: str, ply: int, level: int) -> None:
    playing.serve(game_id=game_id, ply=ply, level=level)


@shared_task(name="review_game")
def review_game(game_id: str) -> None:
    advice.serve()


@shared_task(name="find_hint")
def find_hint(position: str) -> None:
    advice.serve()


@shared_task(name="settle_vacation")
def settle_vacation(player_id: int) -> None:
    vacations.settle(player_id)

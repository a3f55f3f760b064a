from celery import shared_task
from django.db.models.signals import post_save

from games.clubs.models import Club
from games.notifications import kinds
from games.play import selectors as game_selectors
from games.tournaments import in_clubs, letters, privacy, replies, rounds, selectors

for kind in letters.KINDS:
    kinds.register(kind)
replies.register()
in_clubs.register()
game_selectors.also_show(selectors.games_shown_to)
post_save.connect(privacy.follow_club, sender=Club)


@shared_task(name="tournaments.advance")
def advance(tournament_id: str) -> None:
    rounds.advance(tournament_id)

from celery import shared_task

import games.play.notices.tasks  # noqa: F401  (registers the kinds of notice)
from games.play.analysis import advice
from games.play.bots import playing
from games.play.clocks import vacations


# A message says that a search waits. Which is done next is up to `fair_shares`.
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

from celery import shared_task
from django.utils import timezone

import games.play.notices.tasks  # noqa: F401  (first, so that replies are read before anyone times out)
from games.play.analysis import advice
from games.play.bots import playing
from games.play.clocks import deadlines, holds, vacations
from games.play.lobby import seating
from games.play.models import Game, Hint, Review
from games.service import heartbeat, sweep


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


@sweep.step
def give_back_lost_time() -> None:
    heartbeat.confirm_uptime(deadlines.give_time_back, deadlines.make_amends)
    deadlines.repay_lost_time()


@sweep.step
def wake_bots() -> None:
    sweep.for_each(Game.objects.filter(bot_due_at__lte=timezone.now()), "bot_due_at", playing.wake_again)


@sweep.step
def end_vacations() -> None:
    vacations.handle_due()


@sweep.step
def time_out_players() -> None:
    holds.release_due()
    deadlines.time_out_overdue()


@sweep.step
def settle_waiting_games() -> None:
    sweep.for_each(Game.objects.filter(fill_at__lte=timezone.now()), "fill_at", seating.fill_with_bots)
    sweep.for_each(Game.objects.filter(expires_at__lte=timezone.now()), "expires_at", seating.expire)


@sweep.step
def resume_analysis() -> None:
    now = timezone.now()
    sweep.for_each(Review.objects.filter(due_at__lte=now), "due_at", advice.queue_review)
    sweep.for_each(Hint.objects.filter(due_at__lte=now), "due_at", advice.queue_hint)
    Hint.objects.filter(asked_at__lt=now - advice.HINT_LIFE).delete()

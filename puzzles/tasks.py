from datetime import date
from typing import Any

from celery import shared_task
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from games.notifications import digest, kinds
from games.notifications.content import Line, Section
from games.play.mail_commands import registry
from games.players.models import Player
from games.service.problems import NotFound
from games.text import puzzles as text
from puzzles import selectors
from puzzles.catalog import daily
from puzzles.clubs import mail as club_mail
from puzzles.mail import letters, replies, sending
from puzzles.mining import background
from puzzles.solving import results
from puzzles.solving.visitors import Visitor

kinds.register(sending.DAILY)
kinds.register(letters.ANSWER)
kinds.register(club_mail.KIND)
registry.register(letters.REPLY_CODE, replies.handle)
daily.on_replacement(sending.send_again)


@receiver(user_logged_in)
def adopt_results(request: HttpRequest, user: Player, **_: Any) -> None:
    results.adopt(visitor=Visitor(request.session, user.zone), player=user)


@shared_task(name="prove_wanted")
def prove_wanted(step_id: int, move: str) -> None:
    # Imported here, so that only the worker that proves loads the compiler.
    from puzzles.proofs import worker

    worker.prove_wanted(step_id, move)


@shared_task(name="work_on_puzzles")
def work_on_puzzles(chain_id: str) -> None:
    background.work(chain_id)


@digest.section
def todays_puzzle(player: Player, today: date) -> Section | None:
    try:
        puzzle = daily.puzzle_of(today)
    except NotFound:
        return None
    solver = selectors.solver_of(player)
    if solver.last_day == today:
        return None
    rating, in_a_row = round(puzzle.rating), solver.days_on(today)
    detail = (text.DIGEST_RATING_AND_DAYS if in_a_row else text.DIGEST_RATING)(
        rating=rating, count=in_a_row + 1
    )
    return Section(str(text.DIGEST_HEADING), [Line(puzzle.task, str(detail), daily.path_of(today))])

"""Replies that solve a mailed puzzle. A wrong move costs rating, so only a sure one is tried."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from games.engine import PASS, Move
from games.engine.referee import resolve
from games.notifications.content import link
from games.play.mail_commands import suggestions
from games.play.mail_commands.registry import Reply
from games.play.mail_commands.vocabulary import Command
from games.players.locks import lock_players
from games.search.prover.goal import Situation
from games.service import sweep
from games.text import Sentence, Text, comma_list, paragraph
from games.text import puzzle_mail as said
from games.text.moves import narrate, with_notation
from games.text.puzzles import task
from puzzles import selectors
from puzzles.catalog import daily, days
from puzzles.mail import letters
from puzzles.models import MailedPuzzle
from puzzles.proofs.lookup import Pending
from puzzles.solving import attempts


class _Response(NamedTuple):
    heading: Text
    paragraphs: Sequence[Text | None] = ()
    question: Move | None = None


def handle(reply: Reply) -> Text | None:
    """With the player locked. Raises RulesError for an illegal move, which is no failure."""
    mailed_id, played, question = reply.numbers
    mailed = reply.player.mailed_puzzles.select_related("puzzle").filter(pk=mailed_id).first()
    if mailed is None or mailed.is_over:
        return (said.OVER if mailed else said.GONE)(url=link(reverse("daily-puzzle")))
    if played == len(mailed.line()):
        response = _respond(mailed, reply, question)
    else:
        response = _Response(said.NOT_TRIED, [said.OLD_MAIL])
    mailed.save()
    if response and reply.may_answer():
        _post(mailed, response, reply.message_id)
    return None


def _respond(mailed: MailedPuzzle, reply: Reply, question: int) -> _Response | None:
    position, move, command = _situation(mailed).position, reply.reading.move, reply.reading.command
    if command is Command.YES and question:
        move = letters.choices(position)[question - 1]
    if move is not None or command is Command.HINT:
        mailed.asked_move = "" if move is None else str(resolve(position, move))
        mailed.asked_at, mailed.asked_in = timezone.now(), reply.message_id
        return _answer_asked(mailed)
    if command is Command.SOLUTION:
        return _give_up(mailed)
    if command is Command.BOARD:
        return _Response(said.BOARD)
    if command is None and (suggested := suggestions.suggest(reply.words, position)) is not None:
        return _Response(said.QUESTION(move=str(suggested)), [said.CONFIRM], suggested)
    return _Response(said.NOT_TRIED, [said.NO_MOVE])


def answer_waiting() -> None:
    """Answer the replies whose proof was not there when they came."""
    sweep.for_each(_waiting(), "asked_at", _answer_late)


def _waiting() -> QuerySet[MailedPuzzle]:
    return MailedPuzzle.objects.filter(asked_at__isnull=False, player__is_active=True)


@transaction.atomic
def _answer_late(mailed_id: int) -> None:
    waiting = _waiting().select_related("player", "puzzle").filter(pk=mailed_id)
    if mailed := waiting.first():
        lock_players(mailed.player)
    if (mailed := waiting.first()) and (response := _answer_asked(mailed)):
        mailed.save()
        _post(mailed, response, mailed.asked_in)


def _answer_asked(mailed: MailedPuzzle) -> _Response | None:
    """None while a worker proves the line."""
    try:
        response = _try(mailed, mailed.asked_move) if mailed.asked_move else _hint(mailed)
    except Pending:
        return None
    mailed.asked_at = None
    return response


def _try(mailed: MailedPuzzle, move: str) -> _Response:
    verdict = attempts.attempt(_context(mailed), [*_own_moves(mailed), move])
    rating = _new_rating(verdict.recorded)
    if verdict.status == "wrong":
        return _Response(said.WRONG(move=move), [paragraph(verdict.explanation, said.TRY_AGAIN), rating])
    mailed.played, mailed.has_hint = " ".join(map(str, attempts.full_line(verdict.checked))), False
    situation, news = verdict.checked[-1].before.after(verdict.moves[-1]), []
    for each in verdict.replies:
        before, situation = situation, situation.after(each)
        news.append(with_notation(narrate(before.position, each, situation.position), each))
    if verdict.status == "correct":
        return _Response(said.CORRECT(move=move), news)
    mailed.is_over = True
    solver, today = selectors.solver_of(mailed.player), days.today_for(mailed.player)
    has_counted = solver.last_day == today and daily.counts_for(today, mailed.puzzle)
    streak = said.DAYS(count=solver.days) if has_counted else None
    return _Response(said.SOLVED, [*news, verdict.explanation, rating, streak])


def _hint(mailed: MailedPuzzle) -> _Response:
    hint = attempts.hint(_context(mailed), _own_moves(mailed), level=2 if mailed.has_hint else 1)
    mailed.has_hint = True
    more = said.HINT_AGAIN if hint.move is None else None
    return _Response(said.HINT, [paragraph(hint.text, more), _new_rating(hint.recorded)], hint.move)


def _give_up(mailed: MailedPuzzle) -> _Response:
    solution = attempts.give_up(_context(mailed))
    # The line is told from the start, so that is the board to show.
    mailed.played, mailed.is_over, mailed.asked_at = "", True, None
    line = said.LINE(moves=comma_list(map(str, solution.line)))
    return _Response(said.SOLUTION, [line, solution.explanation, _new_rating(solution.recorded)])


def _post(mailed: MailedPuzzle, response: _Response, answers: str) -> None:
    heading, paragraphs, question = response
    if mailed.puzzle.is_retired:
        paragraphs = [*paragraphs, said.RETIRED]
    if not mailed.is_over:
        situation = _situation(mailed)
        goal = situation.goal
        left = task(situation.solver, goal.kind, captures=goal.count, moves=goal.within)
        paragraphs = [*paragraphs, said.STILL_TO_DO(task=left)]
        if letters.choices(situation.position) == [PASS]:
            paragraphs, question = [*paragraphs, said.MUST_PASS], PASS
    letters.post(mailed, letters.ANSWER, heading, *paragraphs, question=question, answers=answers)


def _new_rating(recorded: attempts.Recorded) -> Sentence | None:
    if not (recorded.is_rated and recorded.attempt):
        return None
    return said.NEW_RATING(rating=round(recorded.attempt.rating), change=f"{recorded.attempt.change:+}")


def _context(mailed: MailedPuzzle) -> attempts.AttemptContext:
    return attempts.AttemptContext(mailed.puzzle, mailed.player)


def _situation(mailed: MailedPuzzle) -> Situation:
    return mailed.puzzle.start().after(*mailed.line())


def _own_moves(mailed: MailedPuzzle) -> list[str]:
    situation, own = mailed.puzzle.start(), []
    for move in mailed.line():
        if situation.position.turn is situation.solver:
            own.append(str(move))
        situation = situation.after(move)
    return own

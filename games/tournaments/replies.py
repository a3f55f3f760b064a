"""What an entrant can do by mail: ask for the standings, and withdraw."""

from datetime import timedelta

from django.utils import timezone

from games.play.mail_commands import registry
from games.play.mail_commands.registry import Reply
from games.play.mail_commands.vocabulary import Command
from games.play.notices import reply_tokens
from games.service.problems import Conflict, Invalid
from games.text import to_json
from games.text import tournaments as texts
from games.text.refusals import tournaments as refusals
from games.tournaments import entries, letters, notices
from games.tournaments.locks import require_status
from games.tournaments.models import Entry, Table, Tournament

QUESTION_LIFE = timedelta(days=3)


def register() -> None:
    registry.register(letters.REPLY_CODE, _refuse)
    registry.register(letters.QUESTION_CODE, _answer_question)
    registry.register_command(Command.STANDINGS, _send_standings)
    registry.register_command(Command.WITHDRAW, _ask_whether_to_withdraw)


def _entry(reply: Reply) -> Entry:
    """In the tournament that the answered mail, or its game, belongs to. Raises Invalid."""
    own = reply.player.entries.select_related("tournament")
    if reply.token.code in (letters.REPLY_CODE, letters.QUESTION_CODE):
        own = own.filter(pk=reply.numbers[0])
    else:
        tables = Table.objects.filter(game=reply_tokens.game_of(reply.token))
        own = own.filter(tournament__in=tables.values("tournament"))
    if entry := own.first():
        return entry
    raise Invalid(refusals.ABOUT_NO_TOURNAMENT)


def _answer(reply: Reply, entry: Entry, **data: object) -> None:
    reply.answer(notices.ANSWER, notices.topic_of(entry.tournament_id), **data)


def _refuse(reply: Reply) -> None:
    raise Invalid(refusals.NO_COMMAND)


def _send_standings(reply: Reply) -> None:
    _answer(reply, _entry(reply))


def _ask_whether_to_withdraw(reply: Reply) -> None:
    entry = _entry(reply)
    require_status(entry.tournament, *Tournament.UNFINISHED)
    _answer(reply, entry, text=to_json(texts.SURE_TO_WITHDRAW), is_question=True)


def _answer_question(reply: Reply) -> None:
    command = reply.reading.command
    if command not in (Command.YES, Command.NO):
        _ask_whether_to_withdraw(reply)
        return
    entry = _entry(reply)
    recent = reply.player.notices.filter(created_at__gt=timezone.now() - QUESTION_LIFE)
    question = recent.filter(pk=reply.numbers[1]).first()
    if question is None or not question.data.pop("is_question", False):
        raise Conflict(refusals.QUESTION_CLOSED)
    question.save(update_fields=["data"])
    if command is Command.YES:
        entries.withdraw(tournament_id=entry.tournament_id, player=reply.player)
    _answer(reply, entry, text=to_json(texts.WITHDRAWN if command is Command.YES else texts.STAYING))

"""Registers the handlers of replies about games, and the kinds of their answers."""

from games.notifications import kinds
from games.notifications.inbound import tokens
from games.play.mail_commands import general, in_game, registry
from games.play.mail_commands.vocabulary import Command
from games.play.notices import answers, reply_tokens


def register() -> None:
    kinds.register(answers.KIND)
    kinds.register(answers.TO_INVITEE)
    registry.register(tokens.GENERAL, general.handle_other)
    for code in reply_tokens.CODES:
        registry.register(code, in_game.handle)
    registry.register_command(Command.VACATION, general.vacation)
    registry.register_command(Command.BACK, general.back)
    registry.register_command(Command.GAMES, general.list_games)
    registry.register_command(Command.HELP, general.list_commands)

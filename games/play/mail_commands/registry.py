"""Who acts on a reply. An app registers a handler, in its `tasks` module, for the code of its addresses."""

from collections.abc import Callable
from dataclasses import dataclass

from games.notifications import outbox
from games.notifications.inbound.tokens import Token
from games.notifications.mail import quotas
from games.notifications.models import Notice
from games.play.mail_commands.grammar import Reading
from games.play.mail_commands.vocabulary import Command
from games.players.models import Player
from games.text import Text

# A vacation responder that does not own up to being one would otherwise go on for ever.
MOST_ANSWERS_A_DAY = 20


@dataclass
class Reply:
    token: Token
    reading: Reading
    # For `Letter.answers`.
    message_id: str
    # The same if this mail is delivered again.
    key: str
    has_played: bool = False

    @property
    def player(self) -> Player:
        return self.token.player

    @property
    def numbers(self) -> tuple[int, ...]:
        return self.token.numbers

    @property
    def words(self) -> str:
        """Those in which to look for a move to ask about."""
        return self.reading.hint

    def may_answer(self) -> bool:
        """Uses one of today's answers, if one is left. They are counted by the first two numbers."""
        return quotas.take(f"answer {self.player.pk} {self.numbers[:2]}", most=MOST_ANSWERS_A_DAY)

    def answer(self, kind: str, topic: str = "", **data: object) -> None:
        """Post the one notice that answers this mail, unless today's are used up."""
        if self.may_answer():
            data["answers"] = self.message_id
            outbox.post([Notice(player=self.player, kind=kind, topic=topic, key=self.key, data=data)])
        else:
            outbox.note_over_quota(self.player, kind, topic)


# It runs in a transaction, with the player locked. What it returns or raises is mailed to the player.
Handler = Callable[[Reply], Text | None]

_handlers: dict[str, Handler] = {}
_by_command: dict[Command | None, Handler] = {}


def register(code: str, handler: Handler) -> None:
    """`code` is the one given to `tokens.reply_address`."""
    if _handlers.setdefault(code, handler) is not handler:
        raise ValueError(f"two handlers of replies have the code {code}")


def find(code: str) -> Handler | None:
    return _handlers.get(code)


def register_command(command: Command, handler: Handler) -> None:
    """For a command that works in reply to any mail but a chat mail."""
    _by_command[command] = handler


def for_command(command: Command | None) -> Handler | None:
    return _by_command.get(command)

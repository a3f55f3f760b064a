"""The commands that work in reply to any mail."""

from datetime import timedelta

from django.utils import timezone

from games.play.clocks import vacations
from games.play.mail_commands import answering
from games.play.mail_commands.registry import Reply
from games.play.notices.answers import Show
from games.service.problems import Conflict, Invalid
from games.text import Text
from games.text import replies as texts
from games.text.refusals import replies as refusals


def list_games(reply: Reply) -> None:
    answering.tell(reply, show=Show.GAMES)


def list_commands(reply: Reply) -> None:
    answering.tell(reply, show=Show.HELP)


def back(reply: Reply) -> Text:
    if not reply.player.away_until:
        raise Conflict(refusals.NOT_AWAY)
    vacations.end_vacation(player_id=reply.player.pk)
    return texts.BACK


def handle_other(reply: Reply) -> Text:
    """Anything else, in reply to a mail about no game."""
    return refusals.NO_GAME if reply.reading.is_sure else refusals.NO_COMMAND


def vacation(reply: Reply) -> Text:
    if not reply.reading.days:
        raise Invalid(refusals.HOW_MANY_DAYS)
    wanted = timezone.now() + timedelta(days=reply.reading.days)
    until = vacations.start_vacation(player=reply.player, until=wanted).away_until
    return (texts.AWAY if until == wanted else texts.AWAY_SHORTER)(until=until)

"""Which replies fit a mail about a game."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.notifications import reply_commands
from games.notifications.content import Line
from games.play.models import Game, Seat
from games.play.notices.perspective import Perspective


def for_turn(view: Perspective) -> list[Line]:
    if view.position.is_placing:
        lines = [
            Line(pgettext("reply command", "e3, else f3, else d2"), _("Place now and on your next turns"))
        ]
    else:
        lines = [Line(pgettext("reply command", "draw"), _("Offer a draw, or agree to one"))]
    resign = Line(pgettext("reply command", "resign"), _("Leave the game; we ask first"))
    return [*lines, *_say(view), resign, reply_commands.all_commands()]


def for_challenge(view: Perspective) -> list[Line]:
    return _answers(_("Take your seat"), _("Call the game off"))


def for_draw(view: Perspective) -> list[Line]:
    return [*_answers(_("Agree to the draw"), _("Play on")), *_say(view)]


def for_takeback(view: Perspective) -> list[Line]:
    return [*_answers(_("Allow the takeback"), _("Let the move stand")), *_say(view)]


def for_vacation(view: Perspective) -> list[Line]:
    return [reply_commands.back(), reply_commands.games(), reply_commands.all_commands()]


def for_news(view: Perspective) -> list[Line]:
    """For a mail that asks for nothing."""
    if view.game.status == Game.Status.FINISHED:
        lines = [Line(pgettext("reply command", "rematch"), _("Play the same two again")), *_say(view)]
    elif view.game.status == Game.Status.ACTIVE:
        lines = [Line(pgettext("reply command", "board"), _("See the position")), *_say(view)]
    elif view.game.status == Game.Status.WAITING and view.seat.status == Seat.Status.INVITED:
        return for_challenge(view)
    else:
        lines = []
    return [*lines, reply_commands.games(), reply_commands.all_commands()]


def _answers(accepting: str, declining: str) -> list[Line]:
    return [
        Line(pgettext("reply command", "accept"), accepting),
        Line(pgettext("reply command", "decline"), declining),
    ]


def _say(view: Perspective) -> list[Line]:
    if not any(seat.player_id for seat in view.seats if seat is not view.seat):
        return []
    return [Line(pgettext("reply command", "say Hello"), _("Write in the chat"))]

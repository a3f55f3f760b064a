"""The mail that says why a reply played nothing, and what can be played."""

from collections.abc import Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from games.engine import Position
from games.engine.board import NAMES
from games.engine.moves import generate
from games.notifications.content import Letter, Line, Section, Summary
from games.notifications.kinds import Kind
from games.notifications.models import Channel, Notice
from games.play.notices.letters import game_letter
from games.play.notices.perspective import Perspective
from games.play.notices.texts import Message
from games.text import from_json, paragraph
from games.text.seats import seat_with_colour


def _choices(position: Position) -> Section:
    # With every hole for the blocker there would be thousands.
    moves = dict.fromkeys(move._replace(drop=None) for move in generate(position))
    lines = [
        Line(
            _("Place on") if origin is None else _("From %(hole)s") % {"hole": NAMES[origin]},
            ", ".join(map(str, group)),
        )
        for origin, group in groupby(moves, lambda move: move.origin)
    ]
    return Section(_("Your choices"), lines)


def _summarise(notice: Notice) -> Summary:
    return Summary(
        _("Move not played"), from_json(notice.data["reason"]).for_players(), f"/games/{notice.topic}"
    )


def _write(notices: Sequence[Notice]) -> Letter | None:
    (notice,) = notices
    if not (view := Perspective.from_notice(notice)):
        return None
    paragraphs, sections = [from_json(notice.data["reason"]).for_players()], []
    if view.is_my_turn:
        paragraphs += [*view.news(), str(paragraph(_("It is your turn."), view.clock()))]
        sections.append(_choices(view.position))
    elif view.is_playing:
        mover = view.seats[view.position.turn]
        paragraphs.append(
            _("It is the turn of %(who)s.") % {"who": seat_with_colour(mover.name, mover.colour)}
        )
    return game_letter(
        view,
        Message(_("Move not played"), paragraphs),
        with_board=True,
        takes_move=view.is_my_turn,
        sections=sections,
        answers=notice.data["answers"],
    )


KIND = Kind("move_refused", _summarise, _write, channels=(Channel.MAIL, Channel.INBOX))

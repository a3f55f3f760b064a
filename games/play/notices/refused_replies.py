"""The mail that says why a reply did nothing in a game, and what can be played."""

from collections.abc import Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from games.engine import Position
from games.engine.board import NAMES
from games.engine.moves import generate
from games.notifications.content import Letter, Line, Section, Summary
from games.notifications.kinds import Kind
from games.notifications.models import Channel, Notice
from games.play.notices import answers
from games.play.notices.perspective import Perspective
from games.text import from_json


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


def _heading(notice: Notice) -> str:
    return _("Nothing was done") if notice.data.get("is_command") else _("Move not played")


def _summarise(notice: Notice) -> Summary:
    return Summary(_heading(notice), from_json(notice.data["reason"]).for_players(), f"/games/{notice.topic}")


def _write(notices: Sequence[Notice]) -> Letter | None:
    (notice,) = notices
    if not (view := Perspective.from_notice(notice)):
        return None
    paragraphs, sections = [from_json(notice.data["reason"]).for_players()], []
    if view.is_my_turn:
        sections.append(_choices(view.position))
    return answers.about_game(notice, view, _heading(notice), paragraphs, with_board=True, sections=sections)


KIND = Kind("move_refused", _summarise, _write, channels=(Channel.MAIL, Channel.INBOX))

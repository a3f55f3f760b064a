"""The mail that says why a reply played nothing, and what can be played."""

from collections.abc import Sequence
from itertools import groupby

from games.engine import Position
from games.engine.board import NAMES
from games.engine.moves import generate
from games.notifications.content import Letter, Line, Section, Summary
from games.notifications.kinds import Kind
from games.notifications.models import Channel, Notice
from games.play.notices import wording
from games.play.notices.letters import game_letter
from games.play.notices.perspective import Perspective
from games.play.notices.texts import Text

_HEADING = "Move not played"


def _choices(position: Position) -> Section:
    # With every hole for the blocker there would be thousands.
    moves = dict.fromkeys(move._replace(drop=None) for move in generate(position))
    lines = [
        Line("Place on" if origin is None else f"From {NAMES[origin]}", ", ".join(map(str, group)))
        for origin, group in groupby(moves, lambda move: move.origin)
    ]
    return Section("Your choices", lines)


def _summarise(notice: Notice) -> Summary:
    return Summary(_HEADING, wording.sentence(notice.data["reason"]), f"/games/{notice.topic}")


def _write(notices: Sequence[Notice]) -> Letter | None:
    (notice,) = notices
    if not (scene := Perspective.from_notice(notice)):
        return None
    paragraphs, sections = [wording.sentence(notice.data["reason"])], []
    if scene.is_my_turn:
        paragraphs += [*scene.news(), f"It is your turn. {scene.clock()}"]
        sections.append(_choices(scene.position))
    elif scene.is_playing:
        paragraphs.append(f"It is the turn of {scene.name(scene.seats[scene.position.turn])}.")
    return game_letter(
        scene,
        Text(_HEADING, paragraphs),
        with_board=True,
        takes_move=scene.is_my_turn,
        sections=sections,
        answers=notice.data["answers"],
    )


KIND = Kind("move_refused", _summarise, _write, channels=(Channel.MAIL, Channel.INBOX))

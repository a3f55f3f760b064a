"""The mail about a game."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import NAMES, Move, Position, names
from games.engine.moves import makes_triad, play_unchecked, steps, targets
from games.notifications import reply_commands
from games.notifications.content import Letter, Line, Picture, Section, link
from games.notifications.models import Notice
from games.play.notices import links, reply_tokens
from games.play.notices.commands import for_news, for_turn
from games.play.notices.links import Action
from games.play.notices.perspective import Perspective
from games.play.notices.texts import Message
from games.text import one_of
from games.text.moves import position_words
from games.text.seats import colour_name


def game_letter(
    view: Perspective,
    message: Message,
    *,
    with_board: bool,
    takes_move: bool = False,
    sections: Sequence[Section] = (),
    answers: str = "",
    notice: Notice | None = None,
    action: Action | None = None,
    commands: Sequence[Line] | None = None,
) -> Letter:
    """`notice` gives it its reply address, and `action` its button. `commands` default to those that fit."""
    game = view.game
    if takes_move:
        action, reply_to = Action.MOVE, reply_tokens.reply_address(view.seat, game.ply)
        sections = [*_captures(view.position), *sections]
    else:
        reply_to = reply_tokens.address_for(notice, view.seat, game.ply) if notice else ""
    if commands is None:
        commands = for_turn(view) if takes_move else for_news(view)
    to_game = [Line(_("Open the game"), path=view.path)] if view.can_open_game else []
    if action:
        button, url, further = _button(action), links.grant(view, action).url, to_game
    else:
        button, url, further = _("Open the game"), link(view.path) if to_game else "", []
    thread = _("Triapon with %(names)s (%(game)s)") % {"names": view.opponents, "game": game.pk}
    return Letter(
        # Mail programs thread by subject too, but leave out a tag in brackets (RFC 5256).
        subject=f"[{message.heading}] {thread}",
        about=_("game with %(names)s") % {"names": view.opponents},
        heading=message.heading,
        paragraphs=[*filter(None, message.paragraphs), *([situation(view)] if takes_move else [])],
        picture=_picture(view.position, view.marks) if with_board else None,
        sections=sections,
        button=button,
        url=url,
        links=further,
        closing=_how_to_reply(view.position) if takes_move and reply_to else "",
        commands=reply_commands.offered(*commands),
        reply_to=reply_to,
        answers=answers,
    )


def picture_after(view: Perspective, move: Move) -> Picture:
    """`move` must be legal and whole."""
    return _picture(play_unchecked(view.position, move), [move])


def situation(view: Perspective) -> str:
    colour, position = view.seat.colour, view.position
    if count := position.hands[colour]:
        text = ngettext(
            "You are %(colour)s, with %(count)s to place.",
            "You are %(colour)s, with %(count)s to place.",
            count,
        )
    else:
        text = (
            _("You are %(colour)s, and may fly.") if position.is_flying(colour) else _("You are %(colour)s.")
        )
    return text % {"colour": colour_name(colour), "count": count}


def _button(action: Action) -> str:
    if action is Action.MOVE:
        return _("Make your move")
    return _("Play a rematch") if action is Action.REMATCH else _("Accept or decline")


def _captures(position: Position) -> list[Section]:
    """The steps that make a Triad, and what each may take."""
    if position.is_placing:
        return []
    by_targets: dict[tuple[str, ...], list[str]] = {}
    for origin, to in steps(position):
        if makes_triad(position, origin, to) and (takeable := targets(position, origin, to)):
            by_targets.setdefault(tuple(names(takeable)), []).append(f"{NAMES[origin]}-{NAMES[to]}")
    lines = [
        Line(", ".join(alike), _("Take %(holes)s") % {"holes": one_of(holes)})
        for holes, alike in by_targets.items()
    ]
    count = sum(map(len, by_targets.values()))
    heading = ngettext("This step makes a Triad", "These steps make a Triad", count)
    return [Section(heading, lines)] if lines else []


def _how_to_reply(position: Position) -> str:
    if position.is_placing:
        return _("Or reply with your move: name an empty hole, as in e3.")
    capture = "e3-e4xg2@b1" if position.variant == "blockers" else "e3-e4xg2"
    text = _("Or reply with your move: a step is written as e3-e4, and a capture as %(capture)s.")
    return text % {"capture": capture}


def _picture(position: Position, marks: Sequence[Move]) -> Picture:
    # Only the worker that writes mail needs the rasteriser.
    from games.drawing import board_text
    from games.drawing.named import named_board_png

    png = named_board_png(position, marks=marks)
    return Picture(png, board_text(position, marks=marks), str(position_words(position)))

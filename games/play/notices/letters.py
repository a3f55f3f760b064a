"""The mail about a game."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import Position
from games.notifications.content import Letter, Picture, Section, link
from games.play.notices import reply_tokens
from games.play.notices.perspective import Perspective
from games.play.notices.texts import Message
from games.text.moves import position_words
from games.text.seats import colour_name

# A phone shows it about half as wide. Drawing it is most of the cost of a mail, and grows with its area.
PICTURE_WIDTH = 600


def game_letter(
    view: Perspective,
    message: Message,
    *,
    with_board: bool,
    takes_move: bool = False,
    sections: Sequence[Section] = (),
    answers: str = "",
) -> Letter:
    game = view.game
    reply_to = reply_tokens.reply_address(view.seat, game.ply) if takes_move else ""
    thread = _("Triapon with %(names)s (%(game)s)") % {"names": view.opponents, "game": game.pk}
    return Letter(
        # Mail programs thread by subject too, but leave out a tag in brackets (RFC 5256).
        subject=f"[{message.heading}] {thread}",
        about=_("game with %(names)s") % {"names": view.opponents},
        heading=message.heading,
        paragraphs=[*filter(None, message.paragraphs), *([_situation(view)] if takes_move else [])],
        picture=_picture(view) if with_board else None,
        sections=sections,
        button=_("Make your move") if takes_move else _("Open the game"),
        url=link(view.path),
        closing=_how_to_reply(view.position) if reply_to else "",
        reply_to=reply_to,
        answers=answers,
    )


def _situation(view: Perspective) -> str:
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


def _how_to_reply(position: Position) -> str:
    if position.is_placing:
        return _("Or reply with your move: name an empty hole, as in e3.")
    capture = "e3-e4xg2@b1" if position.variant == "blockers" else "e3-e4xg2"
    text = _("Or reply with your move: a step is written as e3-e4, and a capture as %(capture)s.")
    return text % {"capture": capture}


def _picture(view: Perspective) -> Picture:
    # Only the worker that writes mail needs the rasteriser.
    from games.drawing import board_png, board_text

    position, marks = view.position, view.marks
    png = board_png(position, marks=marks, width=PICTURE_WIDTH)
    return Picture(png, board_text(position, marks=marks), str(position_words(position)))

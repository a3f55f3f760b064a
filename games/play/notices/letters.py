"""The mail about a game."""

from collections.abc import Sequence

from games.engine import Position
from games.notifications.content import Letter, Picture, Section, link
from games.play.notices import reply_tokens
from games.play.notices.perspective import Perspective
from games.play.notices.texts import Text

# A phone shows it about half as wide. Drawing it is most of the cost of a mail, and grows with its area.
PICTURE_WIDTH = 600


def game_letter(
    scene: Perspective,
    said: Text,
    *,
    with_board: bool,
    takes_move: bool = False,
    sections: Sequence[Section] = (),
    answers: str = "",
) -> Letter:
    game = scene.game
    reply_to = reply_tokens.reply_address(scene.seat, game.ply) if takes_move else ""
    return Letter(
        # Mail programs thread by subject too, but leave out a tag in brackets (RFC 5256).
        subject=f"[{said.heading}] Triapon with {scene.opponents} ({game.pk})",
        about=f"game with {scene.opponents}",
        heading=said.heading,
        paragraphs=[*filter(None, said.paragraphs), *([_situation(scene)] if takes_move else [])],
        picture=_picture(scene) if with_board else None,
        sections=sections,
        button="Make your move" if takes_move else "Open the game",
        url=link(scene.path),
        closing=f"Or reply with your move: {_how_to_write(scene.position)}." if reply_to else "",
        reply_to=reply_to,
        answers=answers,
    )


def _situation(scene: Perspective) -> str:
    colour, position = scene.seat.colour, scene.position
    if position.hands[colour]:
        return f"You are {colour.label}, with {position.hands[colour]} to place."
    return f"You are {colour.label}{', and may fly' * position.is_flying(colour)}."


def _how_to_write(position: Position) -> str:
    if position.is_placing:
        return "name an empty hole, as in e3"
    capture = "e3-e4xg2@b1" if position.variant == "blockers" else "e3-e4xg2"
    return f"a step is written as e3-e4, and a capture as {capture}"


def _picture(scene: Perspective) -> Picture:
    # Only the worker that writes mail needs the rasteriser.
    from games.drawing import board_png, board_text, board_words

    position, marks = scene.position, scene.marks
    png = board_png(position, marks=marks, width=PICTURE_WIDTH)
    return Picture(png, board_text(position, marks=marks), board_words(position))

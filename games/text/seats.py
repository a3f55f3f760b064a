"""Who plays, as people read it."""

from collections.abc import Sequence

from games.engine import COLOURS, Colour
from games.text.sentences import Sentence, Wording, as_sentence, colour_name

__all__ = ["bot_label", "colour_name", "seat_name", "seat_names", "seat_with_colour"]

_OPEN = Wording("seat.open", "Open seat")
_OPEN_IN_SENTENCE = Wording("seat.open.in_sentence", "an open seat")
_BOT = Wording("seat.bot", "Bot %(level)s")
_WITH_COLOUR = Wording("seat.with_colour", "%(name)s (%(colour)s)")
_BOT_LABEL = Wording("seat.bot_label", "%(name)s: %(strength)s")
_STRENGTHS = (
    Wording("bot.level_1", "Beginner"),
    Wording("bot.level_2", "Novice"),
    Wording("bot.level_3", "Casual"),
    Wording("bot.level_4", "Steady"),
    Wording("bot.level_5", "Skilled"),
    Wording("bot.level_6", "Strong"),
    Wording("bot.level_7", "Expert"),
    Wording("bot.level_8", "Master"),
)


def seat_name(name: str | None, *, in_sentence: bool = False) -> Sentence:
    """`name` is as the API gives it: a username, "bot:1", or None for an open seat."""
    if name is None:
        return _OPEN_IN_SENTENCE() if in_sentence else _OPEN()
    return _BOT(level=name.removeprefix("bot:")) if name.startswith("bot:") else as_sentence(name)


def seat_with_colour(name: str | None, colour: Colour) -> Sentence:
    """As in "Bot 1 (Red)"."""
    return _WITH_COLOUR(name=seat_name(name), colour=colour)


def seat_names(names: Sequence[str | None], *, in_sentence: bool = False) -> list[Sentence]:
    """The names of a game's three seats, by colour. Two bots of one level get their colours too."""
    return [
        seat_with_colour(name, colour)
        if name and names.count(name) > 1
        else seat_name(name, in_sentence=in_sentence)
        for colour, name in zip(COLOURS, names, strict=True)
    ]


def bot_label(level: int) -> Sentence:
    """As in "Bot 1: Beginner"."""
    return _BOT_LABEL(name=_BOT(level=level), strength=_STRENGTHS[level - 1])

"""The game's things in the reader's language."""

from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import COLOURS, NAMES, Cause, Colour, Leave, Move, Position, names
from games.play.models import Game
from games.search.levels import LEVELS


def colour_name(colour: Colour) -> str:
    return (_("Red"), _("Yellow"), _("Blue"))[colour]


def position_words(position: Position) -> str:
    groups = [(colour_name(colour), position.marbles[colour]) for colour in COLOURS]
    groups.append((_("Blockers"), position.blockers))
    told = (f"{label}: {', '.join(names(holes))}." for label, holes in groups if holes)
    return " ".join(told) or _("The board is empty.")


def narrate(before: Position, entry: Move | Leave, after: Position) -> str:
    """What an entry did, in sentences that a screen reader says well."""
    if isinstance(entry, Leave):
        told = _("%(who)s resigned.") if entry.cause is Cause.RESIGN else _("%(who)s ran out of time.")
        return told % {"who": colour_name(entry.colour)}
    values = {part: NAMES[hole] for part, hole in entry._asdict().items() if hole is not None}
    values["who"] = colour_name(before.turn)
    if entry.to is None:
        return _("%(who)s had no move and passed.") % values
    if entry.origin is None:
        return _("%(who)s placed on %(to)s.") % values
    if entry.capture is None or (victim := before.owner(entry.capture)) is None:
        return _("%(who)s moved %(origin)s to %(to)s.") % values
    values["victim"] = colour_name(victim)
    sentences = [_("%(who)s moved %(origin)s to %(to)s and captured %(victim)s’s %(capture)s.")]
    if entry.drop is not None:
        sentences.append(_("A blocker went on %(drop)s."))
    if victim not in after.survivors:
        sentences.append(_("%(victim)s is out."))
    return " ".join(sentences) % values


def span(length: timedelta | float) -> str:
    """A length of time in its one or two largest units: "2 days 3 hours"."""
    seconds = max(round(length.total_seconds() if isinstance(length, timedelta) else length), 0)
    days, hours, minutes = seconds // 86400, seconds // 3600 % 24, seconds // 60 % 60
    parts = [
        (days, ngettext("%d day", "%d days", days)),
        (hours, ngettext("%d hour", "%d hours", hours)),
        (minutes, ngettext("%d minute", "%d minutes", minutes)),
    ]
    shown = [text % count for count, text in (parts[:2] if days else parts[1:]) if count]
    return " ".join(shown) or ngettext("%d second", "%d seconds", seconds) % seconds


def brief(length: timedelta) -> str:
    """As js/clock.js writes a running clock: "2d 3h"."""
    days, hours, minutes = length.days, length.seconds // 3600, length.seconds // 60 % 60
    parts = [(days, _("%dd")), (hours, _("%dh")), (minutes, _("%dm"))]
    shown = [text % count for count, text in (parts[:2] if days else parts[1:]) if count]
    return " ".join(shown) or _("%ds") % length.seconds


def place(rank: int) -> str:
    return (_("1st"), _("2nd"), _("3rd"))[rank - 1]


def player_name(name: str | None) -> str:
    """A seat's name as people read it."""
    if name is None:
        return _("Open seat")
    return _("Bot %(level)s") % {"level": name[4:]} if name.startswith("bot:") else name


def bot_choices() -> list[tuple[str, str]]:
    """Each level, and a label that says how well it plays."""
    titles = (
        _("Beginner"), _("Novice"), _("Casual"), _("Steady"),
        _("Skilled"), _("Strong"), _("Expert"), _("Master"),
    )  # fmt: skip
    levels = zip(LEVELS, titles, strict=True)
    return [(str(level), f"{player_name(f'bot:{level}')}: {title}") for level, title in levels]


def clock_words(game: Game) -> str:
    values = {"time": span(game.clock_seconds), "increment": span(game.clock_increment)}
    if game.clock_kind == Game.Clock.PER_MOVE:
        return _("%(time)s a move") % values
    return (_("%(time)s + %(increment)s a move") if game.clock_increment else _("%(time)s in all")) % values

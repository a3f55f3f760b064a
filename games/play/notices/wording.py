"""Times, clocks and lists as a mail says them."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from games.play.models import Game

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def span(length: timedelta) -> str:
    """In its two largest units, rounded down: "2 days 23 hours"."""
    left = max(int(length.total_seconds()), 0)
    parts: list[str] = []
    for name, size in _UNITS:
        count, left = divmod(left, size)
        if count or parts:
            parts.append(f"{count} {name}{'s' * (count != 1)}" if count else "")
    return " ".join(parts[:2]).strip() or "no time"


def moment(at: datetime, zone: ZoneInfo) -> str:
    """As in "Monday 4 January, 10:30 (Europe/Zurich)"."""
    local = at.astimezone(zone)
    return f"{local:%A} {local.day} {local:%B, %H:%M} ({zone.key})"


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def sentence(text: str) -> str:
    """A refusal's detail as a sentence. It may begin with a hole, which keeps its case."""
    start = text[:1] if text[1:2].isdigit() else text[:1].upper()
    return f"{start}{text[1:]}."


def terms(game: Game) -> str:
    """As in "Rated, 3 days a move, blockers variant"."""
    clock = span(timedelta(seconds=game.clock_seconds))
    if game.clock_kind == Game.Clock.FISCHER:
        clock += f" plus {span(timedelta(seconds=game.clock_increment))}"
    parts = ["Rated" if game.rated else "Unrated", f"{clock} a move"]
    parts += ["blockers variant"] * (game.variant == "blockers") + ["weekends off"] * game.weekend_pause
    return ", ".join(parts)

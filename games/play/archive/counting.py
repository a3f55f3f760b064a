"""What a finished game adds to its players' statistics. A migration calls it too, with its own models."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from games.engine import PASS, Colour, Leave, Position, Takeback, Variant, play_unchecked, read_entry
from games.engine.moves import without

USUAL_STARTS = tuple(str(Position.start(variant)) for variant in Variant)
COPIED = ("created_at", "ended_at", "private", "rated", "variant", "ending")
# What `placings` reads of each stored move.
MOVE_FIELDS = ("letter", "text", "source", "at")
StoredMove = tuple[str, str, str, datetime]


class Capture(NamedTuple):
    ply: int
    capturer: Colour
    victim: Colour


def sitter_key(player_id: int | None, bot_level: int | None) -> int:
    """One number for whoever has a seat: a player's id, or a bot's level below zero."""
    return player_id or -(bot_level or 0)


def captures_in(start: Position, moves: Iterable[str]) -> list[Capture]:
    """Those that stand. The moves were refereed once, so they are not checked again."""
    position, line = start, list[tuple[int, Position, Any]]()
    for ply, entry in enumerate(map(read_entry, moves)):
        if isinstance(entry, Takeback):
            undone = None
            while undone in (None, PASS) or position.turn is not entry.colour:
                _, position, undone = line.pop()
            continue
        line.append((ply, position, entry))
        position = (
            without(position, entry.colour) if isinstance(entry, Leave) else play_unchecked(position, entry)
        )
    return [
        Capture(ply, before.turn, victim)
        for ply, before, entry in line
        if not isinstance(entry, Leave) and entry.capture is not None
        for victim in before.turn.others
        if entry.capture in before.marbles[victim]
    ]


def _times(started_at: datetime, moves: Iterable[StoredMove]) -> Iterator[tuple[str, float]]:
    """Of each move that a player made by hand: its colour, and the seconds since the entry before it."""
    since = started_at
    for letter, text, source, at in moves:
        if source == "player" and ":" not in text:
            yield letter, max((at - since).total_seconds(), 0)
        since = at


def placings(game: Any, seats: Sequence[Any], moves: Iterable[StoredMove]) -> Iterator[dict[str, Any]]:
    """The fields of each seat's `Placing`. A migration stores them, so `store` adds any later one."""
    captures = captures_in(Position.from_text(game.start), game.move_text.split()) if game.capturers else []
    # What a caretaker captures is not the player's.
    handed_over = {seat.index: seat.left_at_ply or 0 for seat in seats if seat.player_id and seat.bot_level}
    took = Counter((by, victim) for ply, by, victim in captures if ply < handed_over.get(by, game.ply))
    times = list(_times(game.started_at or game.created_at, moves))
    sitters = [sitter_key(seat.player_id, seat.bot_level) for seat in seats]
    for colour in Colour:
        own_times = [seconds for letter, seconds in times if letter == colour.letter]
        fields = {
            "game_id": game.pk,
            **{name: getattr(game, name) for name in COPIED},
            "colour": colour.value,
            "sitter": sitters[colour],
            "place": int(game.ranks[colour]),
            "suffered": sum(capture.victim is colour for capture in captures),
            "moves": len(own_times),
            "seconds": sum(own_times),
        }
        for side, other in zip(("next", "previous"), colour.others, strict=True):
            fields |= {
                f"{side}_sitter": sitters[other],
                f"{side}_place": int(game.ranks[other]),
                f"{side}_made": took[colour, other],
                f"{side}_suffered": took[other, colour],
            }
        yield fields

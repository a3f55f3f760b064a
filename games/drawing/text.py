"""A position for plain-text mail, and in words for those who cannot see it."""

from collections.abc import Sequence

from games.engine import COLOURS, Hole, Move, Position, names
from games.engine.board import ROWS


def board_text(position: Position, *, marks: Sequence[Move] = ()) -> str:
    """Nine rows in a fixed-width triangle, with the places numbered below.

    A marble that has just arrived stands in brackets; `o` is the hole that it left, and `x` a capture.
    """
    arrived = {move.to for move in marks}
    traces = {move.origin: "o" for move in marks} | {move.capture: "x" for move in marks}

    def cell(hole: Hole) -> str:
        if (owner := position.owner(hole)) is None:
            return " # " if hole in position.blockers else f" {traces.get(hole, '.')} "
        letter = owner.letter.upper()
        return f"[{letter}]" if hole in arrived else f" {letter} "

    lines = []
    for row, name in enumerate(ROWS):
        first = row * (row + 1) // 2
        cells = " ".join(cell(hole) for hole in range(first, first + row + 1))
        lines.append(f"{name} {'  ' * (len(ROWS) - 1 - row)}{cells}".rstrip())
    return "\n".join([*lines, "   " + "   ".join("123456789")])


def board_words(position: Position) -> str:
    """As in "Red: e3, e4. Blue: a1."."""
    groups = [(colour.label, position.marbles[colour]) for colour in COLOURS]
    groups.append(("Blockers", position.blockers))
    return (
        " ".join(f"{label}: {', '.join(names(holes))}." for label, holes in groups if holes)
        or "An empty board."
    )

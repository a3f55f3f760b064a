"""A proved puzzle as a plain value, and what makes two puzzles the same."""

import base64
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from games.engine import SYMMETRIES, Move, Position
from games.search.prover.goal import Goal
from puzzles.explanations.themes import Theme

Line = tuple[Move, ...]


@dataclass(frozen=True)
class ProvedPuzzle:
    """`solution` is one full line, with all players' moves. `variations` are others, as they are stored."""

    position: Position
    goal: Goal
    solution: tuple[Move, ...]
    rating: int
    themes: tuple[Theme, ...]
    variations: str | None = None

    @cached_property
    def shape(self) -> str:
        return shape_of(self.position)

    @property
    def id(self) -> str:
        return id_of(self.shape, self.goal)


def write_lines(lines: Iterable[Line]) -> str:
    return ",".join(" ".join(map(str, line)) for line in lines)


def read_lines(text: str | None) -> list[Line]:
    return [tuple(map(Move.from_text, line.split())) for line in text.split(",")] if text else []


def shape_of(position: Position) -> str:
    """The same for positions that differ only by a symmetry of the board or a rotation of the colours."""
    order = [colour for colour in (position.turn, *position.turn.others) if position.material(colour)]
    groups = [*(position.marbles[colour] for colour in order), position.blockers]
    masks = min([sum(1 << image[hole] for hole in holes) for holes in groups] for image in SYMMETRIES)
    hands = [position.hands[colour] for colour in order]
    return _digest(f"{masks} {hands} {position.variant}")[:16]


def id_of(shape: str, goal: Goal) -> str:
    """It depends on nothing else, so a puzzle has one id on every site and in every release."""
    # The letter keeps a spreadsheet from reading an id as a number.
    return "p" + _digest(f"{shape} {goal.kind} {goal.count} {goal.within}")[:8]


def _digest(text: str) -> str:
    return base64.b32encode(hashlib.sha256(text.encode()).digest()).decode().lower()

"""Where a game starts. Web processes import this, so it needs nothing compiled."""

from enum import StrEnum
from functools import cache
from pathlib import Path
from random import Random

from games.engine import SYMMETRIES, Position, Variant

# A line holds a board, then the shares that a search gave each seat. `games.search.tuning.dealing` writes it.
SHIPPED = Path(__file__).with_name("deals.txt")


class Opening(StrEnum):
    PLACED = "placed"
    QUICK = "quick"

    def start(self, variant: Variant, rng: Random) -> Position:
        """The empty board, or one of the dealt ones, turned or mirrored at random."""
        if self is Opening.PLACED:
            return Position.start(variant)
        return dealt_position(rng.choice(dealt_boards()), variant).mapped(rng.choice(SYMMETRIES))


@cache
def dealt_boards() -> tuple[str, ...]:
    lines = SHIPPED.read_text(encoding="utf-8").splitlines()
    return tuple(line.split()[0] for line in lines if not line.startswith("#"))


def dealt_position(board: str, variant: Variant = Variant.STANDARD) -> Position:
    return Position.from_text(f"{board} r 0,0,0 0 {variant}")

"""The bots that a seat can ask for. Web processes import this, so it needs nothing compiled."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    """A level searches `nodes` positions a move, and misjudges each move by about `whim` points of score."""

    nodes: int
    whim: int


LEVELS = {
    # Level 1 does not search: it plays `games.engine.beginner`.
    1: Level(0, 0),
    2: Level(250, 9),
    3: Level(700, 8),
    4: Level(2_000, 7),
    5: Level(8_000, 5),
    6: Level(35_000, 3),
    7: Level(180_000, 2),
    8: Level(6_000_000, 0),
}

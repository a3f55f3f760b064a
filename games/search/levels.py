"""The bots that a seat can ask for. Web processes import this, so it needs nothing compiled."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    """A level searches `nodes` positions a move, and misjudges each move by about `whim` points of score.

    Level 1 does not search: it plays `games.engine.beginner`.
    """

    number: int
    name: str
    description: str
    nodes: int
    whim: int


LEVELS = {
    level.number: level
    for level in (
        Level(1, "Beginner", "Takes a capture and blocks a threat, but never looks ahead.", 0, 0),
        Level(2, "Novice", "Knows a good shape, but overlooks most replies.", 250, 9),
        Level(3, "Casual", "Sees your reply, and often settles for second best.", 700, 8),
        Level(4, "Steady", "Looks about one round ahead.", 2_000, 7),
        Level(5, "Skilled", "Sets traps, and notices most of yours.", 8_000, 5),
        Level(6, "Strong", "Looks about two rounds ahead, and seldom slips.", 35_000, 3),
        Level(7, "Expert", "Calculates long exchanges.", 180_000, 2),
        Level(8, "Master", "Full strength: thinks for a few seconds.", 3_000_000, 0),
    )
}

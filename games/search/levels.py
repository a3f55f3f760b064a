"""The bots that a seat can ask for. Web processes import this, so it needs nothing compiled."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    """A level searches `nodes` positions a move, and misjudges each move by about `noise` points of score.

    Only one that `knows_duels` looks three against three up in the endgame table.
    """

    nodes: int
    noise: int
    knows_duels: bool = False

    @property
    def whim(self) -> int:
        """The former name of `noise`."""
        return self.noise


LEVELS = {
    # Level 1 does not search: it plays `games.engine.beginner`.
    1: Level(0, 0),
    2: Level(100, 24),
    3: Level(300, 16),
    4: Level(1_200, 11),
    5: Level(6_000, 8),
    6: Level(35_000, 5, knows_duels=True),
    7: Level(220_000, 3, knows_duels=True),
    8: Level(1_500_000, 0, knows_duels=True),
}

"""The bots that a seat can ask for. Web processes import this, so it needs nothing compiled."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    """A level searches `nodes` positions a move, and misjudges each move by about `noise` points of score.

    Only one that `knows_duels` looks three against three up in the endgame table. Even a short search
    rarely errs there, so the others play that share of its moves, `duel_slips`, as a beginner would.
    """

    nodes: int
    noise: int
    knows_duels: bool = False
    duel_slips: float = 0

    @property
    def whim(self) -> int:
        """The former name of `noise`."""
        return self.noise


LEVELS = {
    # Level 1 does not search: it plays `games.engine.beginner`.
    1: Level(0, 0),
    2: Level(600, 13, duel_slips=0.5),
    3: Level(1_100, 11, duel_slips=0.3),
    4: Level(2_600, 9, duel_slips=0.15),
    5: Level(7_000, 8, duel_slips=0.05),
    6: Level(30_000, 5, knows_duels=True),
    7: Level(130_000, 3, knows_duels=True),
    8: Level(700_000, 0, knows_duels=True),
}

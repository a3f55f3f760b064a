"""The 45 holes, numbered from the tip down, and the colours that play on them."""

from collections.abc import Iterable
from enum import IntEnum
from itertools import permutations
from typing import TypeAlias

Hole: TypeAlias = int
Point: TypeAlias = tuple[int, int, int]

ROWS = "abcdefghi"
ROW_AND_PLACE = tuple((row, place) for row in range(len(ROWS)) for place in range(row + 1))
HOLES = range(len(ROW_AND_PLACE))
NAMES = tuple(f"{ROWS[row]}{place + 1}" for row, place in ROW_AND_PLACE)
HOLE_NAMED = {name: hole for hole, name in enumerate(NAMES)}

# A hole's distances to the three edges.
POINTS: tuple[Point, ...] = tuple((8 - row, row - place, place) for row, place in ROW_AND_PLACE)
HOLE_AT = {point: hole for hole, point in enumerate(POINTS)}


class Colour(IntEnum):
    """The players in order of play. The value indexes a position's `marbles` and `hands`."""

    RED = 0
    YELLOW = 1
    BLUE = 2

    @classmethod
    def from_letter(cls, letter: str) -> "Colour":
        """`r`, `y` or `b`. Raises ValueError."""
        return cls(("r", "y", "b").index(letter))

    @property
    def letter(self) -> str:
        return "ryb"[self]

    @property
    def label(self) -> str:
        return self.name.title()

    @property
    def others(self) -> tuple["Colour", "Colour"]:
        """The two opponents, in the order in which they move after this colour."""
        return COLOURS[(self + 1) % 3], COLOURS[(self + 2) % 3]


COLOURS = tuple(Colour)


def ray(start: Hole, step: Point) -> tuple[Hole, ...]:
    """The holes reached from `start` by repeating `step`, up to the edge."""
    x, y, z = POINTS[start]
    following = HOLE_AT.get((x + step[0], y + step[1], z + step[2]))
    return () if following is None else (following, *ray(following, step))


def steps_like(step: Point) -> list[Point]:
    """Every permutation of `step` and of its negative."""
    return sorted({(sign * x, sign * y, sign * z) for x, y, z in permutations(step) for sign in (1, -1)})


NEIGHBOURS = tuple(
    tuple(sorted(near for step in steps_like((1, -1, 0)) for near in ray(hole, step)[:1])) for hole in HOLES
)

# The three rotations and three reflections, each as hole -> hole. The first is the identity.
SYMMETRIES = tuple(
    tuple(HOLE_AT[point[x], point[y], point[z]] for point in POINTS) for x, y, z in permutations(range(3))
)


def names(holes: Iterable[Hole]) -> list[str]:
    """Holes by name, from the tip down."""
    return [NAMES[hole] for hole in sorted(holes)]

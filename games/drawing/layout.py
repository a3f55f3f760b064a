"""Where things lie in a picture of the board."""

from math import dist, sqrt
from typing import TypeAlias

from games.engine.board import ROW_AND_PLACE

Spot: TypeAlias = tuple[float, float]

SPACING = 64
RIM = 50
MARBLE_RADIUS = 25
WIDTH = 8 * SPACING + 2 * RIM
# The board's thickness shows below it.
DEPTH = 12
HEIGHT = round(4 * SPACING * sqrt(3)) + 2 * RIM + DEPTH
VIEW_BOX = f"0 0 {WIDTH} {HEIGHT}"

CENTRES: tuple[Spot, ...] = tuple(
    (WIDTH // 2 + (2 * place - row) * SPACING // 2, round(RIM + row * SPACING * sqrt(3) / 2, 1))
    for row, place in ROW_AND_PLACE
)
# The first and the last of the holes that share a number, as c3 and i3 do.
DIAGONALS = tuple((CENTRES[place * (place + 3) // 2], CENTRES[36 + place]) for place in range(9))


def point(spot: Spot) -> str:
    return f"{round(spot[0], 1):g} {round(spot[1], 1):g}"


def towards(start: Spot, end: Spot, length: float) -> Spot:
    share = length / dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def meeting(a: Spot, b: Spot, c: Spot, d: Spot) -> Spot:
    """Where the line through `a` and `b` cuts the one through `c` and `d`."""
    across = (b[0] - a[0]) * (d[1] - c[1]) - (b[1] - a[1]) * (d[0] - c[0])
    share = ((c[0] - a[0]) * (d[1] - c[1]) - (c[1] - a[1]) * (d[0] - c[0])) / across
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def outline(rim: float = RIM) -> str:
    """The path of a triangle with round corners, `rim` outside the outer holes."""
    (tip_x, tip_y), (left_x, base), (right_x, _) = CENTRES[0], CENTRES[36], CENTRES[44]
    out, up, turn = rim * sqrt(3) / 2, rim / 2, f"A{rim} {rim} 0 0 1"
    return (
        f"M{point((tip_x - out, tip_y - up))}{turn} {point((tip_x + out, tip_y - up))}"
        f"L{point((right_x + out, base - up))}{turn} {point((right_x, base + rim))}"
        f"H{left_x}{turn} {point((left_x - out, base - up))}Z"
    )

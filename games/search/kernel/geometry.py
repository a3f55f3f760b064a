"""The engine's geometry as masks.

Holes are laid on a ring of 61 bits so that a step in any one direction is the same rotation for every
hole. One rotation then looks along that direction from all holes at once.
"""

from collections.abc import Iterable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from games.engine.board import HOLES, NEIGHBOURS, ROW_AND_PLACE, Hole
from games.engine.triads import TRIADS, Run, Size

# The smallest ring on which the board fits; one of 64 bits has no such layout.
RING = 61
WIDTH = 64
# The number of a bit outside the ring stands for "no hole".
NONE = WIDTH - 1


def _ring() -> tuple[int, ...]:
    for down, across in product(range(RING), repeat=2):
        bits = tuple((row * down + place * across) % RING for row, place in ROW_AND_PLACE)
        if len(set(bits)) == len(bits):
            return bits
    raise AssertionError("the board does not fit on the ring")


BIT_OF = _ring()
HOLE_OF = {bit: hole for hole, bit in enumerate(BIT_OF)}


def to_mask(holes: Iterable[Hole]) -> int:
    return sum(1 << BIT_OF[hole] for hole in set(holes))


def _direction(triad: Run) -> tuple[Size, int, int]:
    (row, place), (next_row, next_place) = (ROW_AND_PLACE[hole] for hole in triad.holes[:2])
    return triad.size, next_row - row, next_place - place


ALL = to_mask(HOLES)
# By bit: the neighbouring holes.
NEAR = np.array([to_mask(NEIGHBOURS[HOLE_OF[bit]]) if bit in HOLE_OF else 0 for bit in range(WIDTH)])

# The twelve directions, short ones first.
_DIRECTIONS = sorted({_direction(triad) for triad in TRIADS})
_ALONG = [[triad for triad in TRIADS if _direction(triad) == direction] for direction in _DIRECTIONS]
SIZES = tuple(size for size, _, _ in _DIRECTIONS)
# By direction: the rotation that makes a step, and the holes from which a step stays on a line.
ROTATIONS = tuple((BIT_OF[first.holes[1]] - BIT_OF[first.holes[0]]) % RING for first, *_ in _ALONG)
HAS_NEXT = tuple(to_mask(hole for triad in along for hole in triad.holes[:2]) for along in _ALONG)
HAS_PREVIOUS = tuple(to_mask(hole for triad in along for hole in triad.holes[1:]) for along in _ALONG)


def _cuts() -> NDArray[np.int64]:
    cuts = np.zeros((len(SIZES), WIDTH, SIZES.index(Size.LONG)), np.int64)
    triads = [(direction, triad) for direction, along in enumerate(_ALONG) for triad in along]
    for (long_way, longer), (short_way, shorter) in product(triads, repeat=2):
        if shorter.is_crossed_by(longer):
            cuts[long_way, BIT_OF[longer.holes[1]], short_way] |= 1 << BIT_OF[shorter.holes[1]]
    return cuts


# By a Triad's direction and middle, and a shorter direction: the middles of the Triads that it crosses.
CUTS = _cuts()

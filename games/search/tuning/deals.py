"""Random boards with all 27 marbles down, on which no Triad stands and none can be made in one move."""

import numpy as np
from numba import int64
from numpy.typing import NDArray

from games.engine import Ending, Variant
from games.engine.position import MARBLES_EACH
from games.search.kernel import (
    BIT_OF,
    NEAR,
    Board,
    compiled,
    completing_holes,
    count,
    inlined,
    lowest,
    to_tally,
    triad_holes,
)

_SWAPS = 1000
_HOLES = 1 << np.array(BIT_OF)


@inlined
def _tension(own: int, empty: int) -> int:
    """How many marbles stand in a Triad, and how many steps make one."""
    origins, found = own, count(own & completing_holes(own))
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        found += count(triad_holes(own ^ 1 << origin) & empty & NEAR[origin])
    return found


@compiled(int64(int64[::1], int64[::1]))
def _calm_down(masks: NDArray[np.int64], swaps: NDArray[np.int64]) -> int:
    """Swap what pairs of holes hold, wherever that adds no tension. Returns the tension that is left."""
    least = 1 << 20
    for pair in swaps:
        for _ in range(2):
            for part in range(4):
                masks[part] ^= pair if count(masks[part] & pair) == 1 else 0
            tension = 0
            for colour in range(3):
                tension += _tension(masks[colour], masks[3])
            if tension <= least:
                least = tension
                break
        if not least:
            break
    return least


def calm_deal(variant: Variant, ending: Ending, rng: np.random.Generator) -> Board:
    """Red is to move."""
    parts = np.split(rng.permutation(_HOLES), MARBLES_EACH * np.arange(1, 4))
    masks = np.array([part.sum() for part in parts])
    while _calm_down(masks, rng.choice(_HOLES, _SWAPS) ^ rng.choice(_HOLES, _SWAPS)):
        pass
    red, yellow, blue, _ = masks.tolist()
    return Board(red, yellow, blue, 0, 0, 0, 0, int(variant is Variant.BLOCKERS), to_tally(ending, ()))

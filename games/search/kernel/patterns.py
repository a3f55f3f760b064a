"""Triads on masks: where one can be made, and which marbles they protect."""

import numpy as np
from numba import int64

from games.engine.triads import Size
from games.search.kernel.bits import lowest
from games.search.kernel.compiler import compiled, inlined
from games.search.kernel.geometry import ALL, CUTS, NEAR, RING, ROTATIONS, SIZES
from games.search.kernel.lanes import Lanes, in_any_direction, in_each_direction

_FIRST_MEDIUM, _FIRST_LONG, _DIRECTIONS = SIZES.index(Size.MEDIUM), SIZES.index(Size.LONG), len(SIZES)
_ROTATIONS = np.array(ROTATIONS)
_BYTES = np.arange(256)[:, None] >> np.arange(8) & 1
# By a mask's byte and its value: the neighbours of those holes.
_AROUND = np.array([np.bitwise_or.reduce(_BYTES * near, axis=1) for near in NEAR.reshape(8, 8)])


@inlined
def around(mask: int) -> int:
    """The holes next to any of these."""
    found = 0
    for byte in range(8):
        found |= _AROUND[byte, mask >> 8 * byte & 255]
    return found


@in_any_direction
def completing_holes(own: Lanes) -> Lanes:
    """The holes, empty or not, that lie in a Triad with two of `own`."""
    return (own & own.before).before | (own & own.after).after | (own.before & own.after)


@in_any_direction
def triad_holes(standing: Lanes) -> Lanes:
    """The holes, empty or not, on which a lifted marble makes a new Triad with those left `standing`."""
    two_ahead, two_behind = (standing & standing.before).before, (standing & standing.after).after
    extends = (standing & two_ahead).before | (standing & two_behind).after
    return (two_ahead | two_behind | (standing.before & standing.after)) - extends


def _middles(red: Lanes, yellow: Lanes, blue: Lanes) -> Lanes:
    linked = (red & red.before) | (yellow & yellow.before) | (blue & blue.before)
    return linked & linked.after


_middles_by_direction = in_each_direction(_middles)


@in_any_direction
def _cores(red: Lanes, yellow: Lanes, blue: Lanes) -> Lanes:
    middles = _middles(red, yellow, blue)
    second, second_last = middles - middles.after, middles - middles.before
    return second | second.after | second_last | second_last.before


@inlined
def _rotated(mask: int, by: int) -> int:
    return (mask << by | mask >> RING - by) & ALL


@inlined
def _runs_through(hit: int, middles: int, by: int) -> int:
    """The whole runs, along one direction, that have a middle marble in `hit`."""
    while True:
        run = hit | _rotated(hit, by) | _rotated(hit, RING - by)
        if run & middles == hit:
            return run
        hit = run & middles


@compiled(int64(int64, int64, int64))
def protected(red: int, yellow: int, blue: int) -> int:
    """The marbles that cannot be captured. The order of the colours does not matter."""
    cores = _cores(red, yellow, blue)
    middles = _middles_by_direction(red, yellow, blue)
    for long_way in range(_FIRST_MEDIUM, _DIRECTIONS):
        longer = middles[long_way]
        while longer:
            middle = lowest(longer)
            longer &= longer - 1
            for short_way in range(_FIRST_LONG):
                hit = CUTS[long_way, middle, short_way] & middles[short_way]
                if hit:
                    cores &= ~_runs_through(hit, middles[short_way], _ROTATIONS[short_way])
    return cores

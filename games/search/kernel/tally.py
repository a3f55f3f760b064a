"""Who has captured how many, and who last, as one integer. It is 0 in a game whose ending does not count.

Each colour has a byte, its *merit*: its captures, above two bits that say how lately it made one.
So the colour with the greater merit is ahead.
"""

from collections.abc import Sequence

from games.engine import Colour, Ending
from games.search.kernel.compiler import inlined

_IS_COUNTED = 1 << 24
_LATEST = 3


def to_tally(ending: Ending, capturers: Sequence[Colour]) -> int:
    """For Python."""
    if not ending.counts_captures:
        return 0
    latest_first = dict.fromkeys(reversed(capturers))
    return _IS_COUNTED + sum(
        (capturers.count(colour) << 2 | _LATEST - age) << 8 * colour
        for age, colour in enumerate(latest_first)
    )


@inlined
def merit_of(tally: int, colour: int) -> int:
    return tally >> 8 * colour & 255


@inlined
def captures_of(tally: int, colour: int) -> int:
    return merit_of(tally, colour) >> 2


@inlined
def with_capture(tally: int, colour: int) -> int:
    if not tally:
        return 0
    before = merit_of(tally, colour) & _LATEST
    for other in range(3):
        if merit_of(tally, other) & _LATEST > before:
            tally -= 1 << 8 * other
    return tally + (4 + _LATEST - before << 8 * colour)


@inlined
def leaders(tally: int, contenders: int) -> int:
    """Those of the `contenders` who would take first place if play stopped, a bit for each."""
    best, found = -1, 0
    for colour in range(3):
        merit = merit_of(tally, colour)
        if contenders >> colour & 1 and merit >= best:
            best, found = merit, 1 << colour | (found if merit == best else 0)
    return found

"""What a place at a table is worth, in tournaments and in a club's ranking."""

from collections.abc import Sequence

# Points are counted in sixths, in which every share of a table is whole.
POINT = 6
PLACES = (3 * POINT, POINT, 0)


def sixths_for(ranks: Sequence[int], colour: int) -> int:
    """Those who share a place split the points of the places that they span.

    >>> [sixths_for((1, 3, 1), colour) / POINT for colour in range(3)]
    [2.0, 0.0, 2.0]
    """
    first, sharing = ranks[colour] - 1, ranks.count(ranks[colour])
    return sum(PLACES[first : first + sharing]) // sharing

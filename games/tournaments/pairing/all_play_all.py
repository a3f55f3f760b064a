"""Every game of an all-play-all tournament, made by rotating a few base tables round the field.

Rotating one base table gives each player three games, one in each colour. Two players then meet as often
as their distance occurs between the seats of the base tables, so only distances have to be searched.
"""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations
from random import Random

Triple = tuple[int, int, int]

_TRIES = 20


def schedule(
    players: Sequence[int], games_each: int, blocks: Collection[tuple[int, int]], random: Random
) -> list[Triple]:
    """Red, yellow and blue of each table. The two of a block meet as seldom as a search finds possible.

    >>> len(schedule(range(7), 3, [], Random(1)))
    7
    """
    size = len(players)
    bases = base_tables(size, games_each // 3)
    meetings = [sum(column) for column in zip(*(_meetings(base, size) for base in bases), strict=True)]
    ring = _ring(players, meetings, blocks, random)
    return [
        (ring[(red + turn) % size], ring[(yellow + turn) % size], ring[(blue + turn) % size])
        for red, yellow, blue in bases
        for turn in range(size)
    ]


def _meetings(base: Triple, size: int) -> tuple[int, ...]:
    """By distance: how often two players meet in the rotations of `base`."""
    distances = [(one - other) % size for one, other in permutations(base, 2)]
    return tuple(map(distances.count, range(size)))


@cache
def base_tables(size: int, count: int) -> tuple[Triple, ...]:
    """Those that spread a player's meetings most evenly over the opponents."""
    bases = {
        _meetings((0, near, far), size)[1:]: (0, near, far) for near, far in combinations(range(1, size), 2)
    }
    best: tuple[tuple[int, int], tuple[tuple[int, ...], ...]] | None = None
    for chosen in combinations_with_replacement(sorted(bases, key=max), count):
        meetings = list(map(sum, zip(*chosen, strict=True)))
        unevenness = max(meetings), sum(times * times for times in meetings)
        if best is None or unevenness < best[0]:
            best = unevenness, chosen
            if max(meetings) - min(meetings) <= 1:
                break
    assert best
    # Every second one is mirrored, so that two who meet again take turns at moving after each other.
    return tuple(
        (red, blue, yellow) if number % 2 else (red, yellow, blue)
        for number, (red, yellow, blue) in enumerate(bases[each] for each in best[1])
    )


def _ring(
    players: Sequence[int], meetings: list[int], blocks: Collection[tuple[int, int]], random: Random
) -> list[int]:
    """The players in a random order, with two swapped for as long as that parts those of a block."""
    size = len(players)

    def clashes(places: dict[int, int]) -> int:
        return sum(meetings[(places[one] - places[other]) % size] for one, other in blocks)

    def descend() -> dict[int, int]:
        places = {player: place for place, player in enumerate(random.sample(players, size))}
        least, before = clashes(places), None
        while least not in (0, before):
            before = least
            for one, other in combinations(players, 2):
                swapped = places | {one: places[other], other: places[one]}
                if (found := clashes(swapped)) < least:
                    places, least = swapped, found
        return places

    # With more blocks than players, further tries cost much and gain little.
    best = min((descend() for _ in range(_TRIES if 0 < len(blocks) <= size else 1)), key=clashes)
    return sorted(players, key=best.__getitem__)

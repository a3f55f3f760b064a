"""Random positions with so few empty holes that brute force can go deep.

They are walled in with blockers, even in the standard variant: no game has those, but the rules cover them.
"""

from games.engine import COLOURS, HOLES, Position, Variant
from games.engine.board import NEIGHBOURS
from games.engine.triads import TRIADS


def cramped_position(rng):
    playing = sorted(rng.sample(COLOURS, rng.choice([2, 3, 3, 3])))
    free, marbles, wanted = set(HOLES), [set(), set(), set()], set()
    for colour in playing:
        size = rng.choice([3, 3, 4, 4, 5, 6])
        while len(marbles[colour]) < size:
            # Parts of Triads, so that captures and protection abound.
            holes = [hole for hole in rng.choice(TRIADS).holes if hole in free]
            taken = rng.sample(holes, min(len(holes), rng.choice([2, 2, 3]), size - len(marbles[colour])))
            marbles[colour].update(taken)
            free.difference_update(taken)
            wanted.update(holes, *(rng.sample(NEIGHBOURS[hole], 1) for hole in taken))
    empty = rng.sample(sorted(wanted & free), min(len(wanted & free), rng.randint(1, 4)))
    variant = rng.choice([Variant.STANDARD, Variant.STANDARD, Variant.BLOCKERS])
    walls = frozenset(free.difference(empty))
    return Position(tuple(map(frozenset, marbles)), walls, rng.choice(playing), (0, 0, 0), 0, variant)

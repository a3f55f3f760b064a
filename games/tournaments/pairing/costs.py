"""What is wrong with a Swiss table or a bye, as one number in which a graver fault outweighs all lesser."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import permutations

Triple = tuple[int, int, int]

COLOUR, WIDE_TABLE, SPREAD, BYE_SCORE, THIRD_COLOUR, REPEAT, BLOCK = (
    int(10 ** (7 * rank)) for rank in range(7)
)


@dataclass
class Entrant:
    """A player's tournament so far. `score` is in any whole unit, and `met` and `blocks` hold ids."""

    id: int
    score: int = 0
    met: Counter[int] = field(default_factory=Counter)
    colours: list[int] = field(default_factory=lambda: [0, 0, 0])
    byes: int = 0
    blocks: set[int] = field(default_factory=set)

    def note_table(self, table: Sequence[int]) -> None:
        self.colours[table.index(self.id)] += 1
        self.met.update(other for other in table if other != self.id)


class Costs:
    """Players are their places in `field`, which is in order of score, best first."""

    def __init__(self, field: Sequence[Entrant]) -> None:
        places = {entrant.id: place for place, entrant in enumerate(field)}
        self.scores = [entrant.score for entrant in field]
        self._leads = [tuple(count - min(each.colours) for count in each.colours) for each in field]
        # For each player, what it costs to sit with those whom they should not.
        self.clashes: list[dict[int, int]] = [
            {places[other]: times * REPEAT for other, times in each.met.items() if other in places}
            for each in field
        ]
        for one, entrant in enumerate(field):
            for other in (places[blocked] for blocked in entrant.blocks if blocked in places):
                self.clashes[one][other] = self.clashes[other][one] = BLOCK

    def clash(self, table: Triple) -> int:
        first, second, third = table
        own = self.clashes[first]
        return own.get(second, 0) + own.get(third, 0) + self.clashes[second].get(third, 0)

    def table(self, table: Triple) -> int:
        """`table` is in ascending order."""
        first, second, third = table
        spread = self.scores[first] - self.scores[third]
        colours = _best_colours(self._leads[first], self._leads[second], self._leads[third])[0]
        return self.clash(table) + spread * SPREAD + spread * spread * WIDE_TABLE + colours

    def bye(self, player: int) -> int:
        return self.scores[player] * BYE_SCORE

    def seated(self, table: Triple) -> list[int]:
        """As red, yellow and blue."""
        return [table[at] for at in _best_colours(*(self._leads[player] for player in table))[1]]


@lru_cache(maxsize=50_000)
def _best_colours(*leads: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
    """`leads` say how much more often each player has had a colour than their rarest."""

    def cost(order: tuple[int, ...]) -> int:
        taken = (leads[at][colour] for colour, at in enumerate(order))
        return sum(lead * (COLOUR if lead < 2 else THIRD_COLOUR) for lead in taken)

    return min((cost(order), order) for order in permutations(range(3)))

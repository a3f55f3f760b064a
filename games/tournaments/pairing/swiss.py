"""One round of a Swiss tournament: the tables and byes of least cost.

Splitting a field into threes has no fast exact method, as pairs have. A small field is solved exactly.
A large one starts from the order of scores and has a few tables at a time solved exactly. If two then still
clash, a backtracking search looks for any round without a clash.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from games.tournaments.pairing.costs import Costs, Entrant, Triple

EXACT_UP_TO = 15
# The searches are limited by steps and not by time, so that a busy machine pairs as an idle one does.
_PASSES = 8
_REPAIRS = 3000
_BACKTRACKING_STEPS = 1_000_000
# A larger field has far more strangers than anybody can have met, and the repairs find them.
_BACKTRACKING_UP_TO = 150


class Round(NamedTuple):
    """`tables` hold red, yellow and blue, the leaders' table first."""

    tables: list[Triple]
    byes: list[int]


def pair(entrants: Sequence[Entrant], random: Random) -> Round:
    """Nobody gets a bye while another has had fewer.

    >>> leader, *others = Entrant(1, score=3), Entrant(2, byes=1), Entrant(3), Entrant(4, score=1)
    >>> pair([leader, *others], Random(1)).byes
    [3]
    """
    field = sorted(random.sample(entrants, len(entrants)), key=lambda entrant: -entrant.score)
    count = len(field) % 3
    most = sorted(entrant.byes for entrant in field)[count - 1] if count else -1
    owed = [entrant.id for entrant in field if entrant.byes < most]
    field = [entrant for entrant in field if entrant.byes >= most]
    costs = Costs(field)
    search = _Search(costs, {place for place, entrant in enumerate(field) if entrant.byes == most}, random)
    found = search.best_round()
    seated = ([field[place].id for place in costs.seated(table)] for table in sorted(found.tables))
    return Round(
        [(red, yellow, blue) for red, yellow, blue in seated], owed + [field[at].id for at in found.byes]
    )


def _members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class _Search:
    """Players are places in the field, as in `Costs`, and each table is in ascending order."""

    def __init__(self, costs: Costs, may_rest: Collection[int], random: Random) -> None:
        self.costs, self.may_rest, self.random = costs, may_rest, random
        self.size = len(costs.scores)
        self.tables: list[Triple] = []
        self.byes: list[int] = []

    def best_round(self) -> Round:
        if self.size <= EXACT_UP_TO:
            return self._solve(range(self.size))[1]
        self.byes = sorted(self.may_rest, reverse=True)[: self.size % 3]
        playing = iter(player for player in range(self.size) if player not in self.byes)
        self.tables = list(zip(playing, playing, playing, strict=True))
        self._polish()
        self._repair()
        if self._clashing() and self.size <= _BACKTRACKING_UP_TO and (found := self._without_clash()):
            self.tables, self.byes = found
        self._polish()
        return Round(self.tables, self.byes)

    def _clashing(self) -> list[int]:
        return [number for number, table in enumerate(self.tables) if self.costs.clash(table)]

    def _solve(self, players: Sequence[int]) -> tuple[int, Round]:
        """The best round for these players, who are in ascending order, and its cost."""
        table_cost = cache(self.costs.table)

        @cache
        def best(left: tuple[int, ...]) -> tuple[int, Round] | None:
            if not left:
                return 0, Round([], [])
            first, rest, found = left[0], left[1:], None
            if len(left) % 3 and first in self.may_rest and (after := best(rest)):
                found = after[0] + self.costs.bye(first), Round(after[1].tables, [first, *after[1].byes])
            for one, other in combinations(range(len(rest)), 2):
                table = first, rest[one], rest[other]
                cost = table_cost(table)
                if found and cost >= found[0]:
                    continue
                after = best(rest[:one] + rest[one + 1 : other] + rest[other + 1 :])
                if after and (not found or cost + after[0] < found[0]):
                    found = cost + after[0], Round([table, *after[1].tables], after[1].byes)
            return found

        solved = best(tuple(players))
        assert solved
        return solved

    def _redo(self, numbers: Sequence[int], *, with_byes: bool = False) -> bool:
        """Seat the players of these tables in the best way, and say whether that is better."""
        tables, byes = [self.tables[number] for number in numbers], self.byes if with_byes else []
        before = sum(map(self.costs.table, tables)) + sum(map(self.costs.bye, byes))
        cost, found = self._solve(sorted([*byes, *(player for table in tables for player in table)]))
        for number, table in zip(numbers, found.tables, strict=True):
            self.tables[number] = table
        if with_byes:
            self.byes = found.byes
        return cost < before

    def _polish(self) -> None:
        """Redo each table with its neighbours in score, until that gains nothing."""
        last = len(self.tables) - 1
        for _ in range(_PASSES):
            self.tables.sort()
            gains = [
                self._redo((top, top + step, top + 2 * step), with_byes=top + 2 * step == last)
                for step in (1, 2)
                for top in range(last + 1 - 2 * step)
            ]
            if not any(gains):
                return

    def _repair(self) -> None:
        """Redo a table that clashes with two others, from further and further away."""
        count = len(self.tables)
        for attempt in range(min(_REPAIRS, count**3)):
            if not (clashing := self._clashing()):
                return
            number, reach = self.random.choice(clashing), 2 + attempt // 5
            near = range(max(number - reach, 0), min(number + reach + 1, count))
            others = self.random.sample([other for other in near if other != number], 2)
            self._redo([number, *others], with_byes=attempt % 10 == 0)

    def _without_clash(self) -> Round | None:
        """Always seats next whoever has the fewest strangers left, so that a dead end shows early."""
        everyone = (1 << self.size) - 1
        strangers = [
            everyone & ~sum(1 << other for other in (player, *clashes))
            for player, clashes in enumerate(self.costs.clashes)
        ]
        dead_ends: set[int] = set()
        steps = _BACKTRACKING_STEPS

        def seat(left: int) -> Round | None:
            nonlocal steps
            if not left:
                return Round([], [])
            if left in dead_ends or steps < 0:
                return None
            steps -= left.bit_count()
            player = min(_members(left), key=lambda each: (strangers[each] & left).bit_count())
            rest = left ^ 1 << player
            for second in _members(strangers[player] & rest):
                for third in _members(strangers[player] & strangers[second] & rest & -(1 << second)):
                    if found := seat(rest ^ 1 << second ^ 1 << third):
                        top, middle, bottom = sorted((player, second, third))
                        return Round([(top, middle, bottom), *found.tables], found.byes)
            if left.bit_count() % 3 and player in self.may_rest and (found := seat(rest)):
                return Round(found.tables, [player, *found.byes])
            dead_ends.add(left)
            return None

        return seat(everyone)

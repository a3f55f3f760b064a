"""Triads: where they can lie, when one is new, and which marbles they protect."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import combinations, permutations

from games.engine.board import HOLES, NAMES, ROW_AND_PLACE, Hole, Point, ray, steps_like


class Size(IntEnum):
    """The value is the number of rows that a step skips."""

    SHORT = 0
    MEDIUM = 1
    LONG = 2

    @property
    def label(self) -> str:
        return self.name.lower()


# Ruling (geometry): these steps, in any direction, and no others.
STEPS: dict[Size, Point] = {Size.SHORT: (1, -1, 0), Size.MEDIUM: (2, -1, -1), Size.LONG: (3, -2, -1)}


@dataclass(frozen=True)
class Run:
    """Three or more successive holes along one step."""

    size: Size
    holes: tuple[Hole, ...]

    def __str__(self) -> str:
        return " ".join(NAMES[hole] for hole in self.holes)

    @property
    def core(self) -> set[Hole]:
        """Ruling: a run protects the marbles that are second or third from either end."""
        return {*self.holes[1:3], *self.holes[-3:-1]}

    def is_crossed_by(self, other: "Run") -> bool:
        """Ruling: a run of a longer size cuts this one between holes."""
        return (
            other.size > self.size
            and set(self.holes).isdisjoint(other.holes)
            and self._separates_ends_of(other)
            and other._separates_ends_of(self)
        )

    def _separates_ends_of(self, other: "Run") -> bool:
        (row, place), (end_row, end_place) = ROW_AND_PLACE[self.holes[0]], ROW_AND_PLACE[self.holes[-1]]

        def side(hole: Hole) -> int:
            at_row, at_place = ROW_AND_PLACE[hole]
            return (end_row - row) * (at_place - place) - (end_place - place) * (at_row - row)

        return side(other.holes[0]) * side(other.holes[-1]) < 0


def _lines() -> Iterable[Run]:
    for size, shape in STEPS.items():
        for x, y, z in steps_like(shape):
            for hole in HOLES:
                onward = ray(hole, (x, y, z))
                if len(onward) >= 2 and onward[0] > hole and not ray(hole, (-x, -y, -z)):
                    yield Run(size, (hole, *onward))


# Every line from edge to edge that is long enough for a Triad, and every place for a Triad on them.
LINES = tuple(_lines())
TRIADS = tuple(Run(line.size, line.holes[at : at + 3]) for line in LINES for at in range(len(line.holes) - 2))

_LINES_THROUGH = tuple(tuple(line for line in LINES if hole in line.holes) for hole in HOLES)
_THIRDS: dict[tuple[Hole, Hole], list[Hole]] = defaultdict(list)
for _triad in TRIADS:
    for _one, _other, _third in permutations(_triad.holes):
        _THIRDS[_one, _other].append(_third)


def completing_holes(marbles: Set[Hole]) -> set[Hole]:
    """The holes, empty or not, that lie in a Triad with two of `marbles`."""
    return {third for pair in combinations(marbles, 2) for third in _THIRDS.get(pair, ())}


def new_runs(standing: Set[Hole], landing: Hole) -> list[Run]:
    """The new Triads that a marble makes on `landing`; `standing` are its fellows once it is lifted.

    Ruling (new): the run that it lands in is new if it contains no run that still stood after the lift.
    """
    found = []
    for line in _LINES_THROUGH[landing]:
        holes = line.holes
        first = last = at = holes.index(landing)
        while first > 0 and holes[first - 1] in standing:
            first -= 1
        while last + 1 < len(holes) and holes[last + 1] in standing:
            last += 1
        if last - first >= 2 and at - first < 3 and last - at < 3:
            found.append(Run(line.size, holes[first : last + 1]))
    return found


@lru_cache(maxsize=4096)
def runs_of(marbles: frozenset[Hole]) -> tuple[Run, ...]:
    """Every maximal run among one colour's marbles."""
    found = []
    for line in LINES:
        if len(marbles.intersection(line.holes)) < 3:
            continue
        stretch: list[Hole] = []
        for hole in (*line.holes, None):
            if hole is not None and hole in marbles:
                stretch.append(hole)
                continue
            if len(stretch) >= 3:
                found.append(Run(line.size, tuple(stretch)))
            stretch = []
    return tuple(found)


def crossed_runs(marbles: Iterable[frozenset[Hole]]) -> list[Run]:
    """The runs that a longer one of any colour crosses. `marbles` holds a set for each colour."""
    runs = [run for own in marbles for run in runs_of(own)]
    longer = [run for run in runs if run.size is not Size.SHORT]
    return [run for run in runs if any(map(run.is_crossed_by, longer))] if longer else []


@lru_cache(maxsize=1024)
def protectors(marbles: tuple[frozenset[Hole], ...]) -> Mapping[Hole, Run]:
    """Each protected marble, with a run that protects it. All others are vulnerable.

    Ruling: every marble of a crossed run is vulnerable, whatever other runs it is in.
    """
    exposed = {hole for run in crossed_runs(marbles) for hole in run.holes}
    return {hole: run for own in marbles for run in runs_of(own) for hole in run.core - exposed}

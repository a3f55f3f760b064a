"""The Triads that a colour could make with one move, if it were to move."""

from collections.abc import Set
from functools import lru_cache
from typing import NamedTuple

from games.engine import Colour, Hole, Move, Position, Variant
from games.engine.board import NEIGHBOURS
from games.engine.moves import targets
from games.engine.position import FLYING_MARBLES
from games.engine.triads import Run, completing_holes, new_runs


class Strike(NamedTuple):
    """A step that makes the Triad `run`. It captures one of `targets`, if there are any."""

    origin: Hole
    to: Hole
    run: Run
    targets: frozenset[Hole]

    @property
    def step(self) -> Move:
        return Move(self.origin, self.to)


def strikes(position: Position, colour: Colour) -> tuple[Strike, ...]:
    return () if position.hands[colour] else _strikes(position.marbles, position.blockers, colour)


def threats(position: Position, colour: Colour, victim: Colour | None = None) -> dict[Hole, Strike]:
    """One strike for each hole on which `colour` could capture; from `victim`, if one is named."""
    found: dict[Hole, Strike] = {}
    for strike in strikes(position, colour):
        if strike.targets if victim is None else strike.targets & position.marbles[victim]:
            found.setdefault(strike.to, strike)
    return found


def triad_of(position: Position, move: Move) -> Run | None:
    """The new Triad that a move makes; of several, the easiest to see."""
    made = [] if move.to is None else new_runs(position.marbles[position.turn] - {move.origin}, move.to)
    return made[0] if made else None


@lru_cache(maxsize=1024)
def _strikes(
    marbles: tuple[frozenset[Hole], ...], blockers: frozenset[Hole], colour: Colour
) -> tuple[Strike, ...]:
    position = Position(marbles, blockers, colour, (0, 0, 0), 0, Variant.BLOCKERS)
    empty = position.empty
    return tuple(
        Strike(origin, to, run, frozenset(targets(position, origin, to)))
        for origin, to, run in _landings(marbles[colour])
        if to in empty
    )


# A move leaves the other colours' marbles as they were, so this is seldom worked out anew.
@lru_cache(maxsize=1024)
def _landings(own: frozenset[Hole]) -> tuple[tuple[Hole, Hole, Run], ...]:
    def origins(to: Hole) -> Set[Hole]:
        return own if len(own) == FLYING_MARBLES else own.intersection(NEIGHBOURS[to])

    return tuple(
        (origin, to, made[0])
        for to in sorted(completing_holes(own) - own)
        for origin in sorted(origins(to))
        if (made := new_runs(own - {origin}, to))
    )

"""Three marbles against three, solved. Looking a position up needs neither the compiler nor numpy."""

import logging
from dataclasses import dataclass

from games.engine import Colour, History, Position, Variant
from games.search.endgame import table

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Verdict:
    """`plies` to the end with best play: odd if the colour to move wins, even if it loses, 0 for a draw."""

    plies: int

    def __str__(self) -> str:
        return f"{'win' if self.plies % 2 else 'loss'} {self.plies}" if self.plies else "draw"


@dataclass(frozen=True)
class Forecast:
    """How a duel ends with best play. `winner` is None for a draw.

    `plies` is the length of an outright win, and None when play will stop without one.
    """

    winner: Colour | None
    plies: int | None

    @property
    def moves(self) -> int | None:
        """The winner's own moves: the 4 of "Blue wins in 4"."""
        return None if self.plies is None else (self.plies + 1) // 2


def is_duel(position: Position) -> bool:
    """Three against three in the standard variant."""
    counts = sorted(map(len, position.marbles))
    return counts == [0, 3, 3] and not any(position.hands) and position.variant is Variant.STANDARD


def lookup(position: Position) -> Verdict | None:
    """QUIET is ignored. None unless the position is a duel, and the table can be read.

    >>> board = "./../.../..../...../..bbb./......./......../rrr......"
    >>> str(lookup(Position.from_text(f"{board} r 0,0,0 0 standard")))
    'draw'
    """
    if not is_duel(position):
        return None
    mover, other = _duellists(position)
    try:
        return Verdict(table.read_entry(position.marbles[mover], position.marbles[other], table.SHIPPED))
    except table.DamagedTable as fault:
        logger.warning("%s", fault)
        return None


def forecast(history: History) -> Forecast | None:
    """The verdict within a running game: a win must fit in the quiet moves left, or the ending decides.

    It does not foresee a repetition of positions already played. None where `lookup` gives none.
    """
    verdict = None if history.result else lookup(history.position)
    if verdict is None:
        return None
    if 0 < verdict.plies <= history.quiet_moves_left:
        mover, other = _duellists(history.position)
        return Forecast(mover if verdict.plies % 2 else other, verdict.plies)
    leader, *level = history.result_if_stopped.winners
    return Forecast(None if level else leader, None)


def _duellists(position: Position) -> tuple[Colour, Colour]:
    return position.turn, next(colour for colour in position.turn.others if position.marbles[colour])

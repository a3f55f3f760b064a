"""The ideas that a solution uses."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum

from games.engine import Colour, Hole, Move, Position, play_unchecked
from games.engine.board import NEIGHBOURS
from games.engine.moves import after_step
from games.engine.triads import Size, crossed_runs, new_runs, protectors, runs_of
from games.search.endgame import is_duel
from games.text.puzzles import THEME_DESCRIPTIONS, THEME_NAMES
from puzzles.explanations.strikes import strikes


class Theme(StrEnum):
    SHORT = "short-triad"
    MEDIUM = "medium-triad"
    LONG = "long-triad"
    DOUBLE_THREAT = "double-threat"
    CROSSING = "crossing"
    END_OF_RUN = "end-of-run"
    SHUTTLE = "shuttle"
    FLYING = "flying"
    BLOCK = "block"
    LEADER_RULE = "leader-rule"
    BLOCKERS = "blockers"
    PLACING = "placing"
    DUEL = "duel"

    @property
    def label(self) -> str:
        return str(THEME_NAMES[self])

    @property
    def description(self) -> str:
        return str(THEME_DESCRIPTIONS[self])

    @classmethod
    def from_text(cls, text: str) -> "Theme | None":
        """By its value or its label: `double-threat`, `double_threat`, `Double threat`."""
        typed = _folded(text)
        for theme in cls:
            if typed in map(_folded, (theme.value, theme.label, THEME_NAMES[theme].english)):
                return theme
        return None


def _folded(text: str) -> str:
    return re.sub(r"[\s_-]+", " ", text).strip().lower()


_OF_SIZE = {Size.SHORT: Theme.SHORT, Size.MEDIUM: Theme.MEDIUM, Size.LONG: Theme.LONG}


def threats(position: Position, colour: Colour) -> dict[Hole, set[Hole]]:
    """Where `colour`, if it were to move, could land to capture, and what it could take there."""
    found: dict[Hole, set[Hole]] = {}
    for strike in strikes(position, colour):
        if strike.targets:
            found.setdefault(strike.to, set()).update(strike.targets)
    return found


def detect(position: Position, solution: Sequence[Move]) -> tuple[Theme, ...]:
    solver, found, opened = position.turn, set[Theme](), set[Hole]()
    if position.is_placing:
        found.add(Theme.PLACING)
    if is_duel(position):
        found.add(Theme.DUEL)
    for at, move in enumerate(solution):
        after = play_unchecked(position, move)
        if position.turn is solver:
            found.update(_of_move(position, move), _of_capture(position, move))
            if move.capture is not None and move.to in opened:
                found.add(Theme.SHUTTLE)
            opened.update(
                hole for run in runs_of(position.marbles[solver]) for hole in run.holes if hole == move.origin
            )
            if _captures_later(after, solution[at + 1 :], solver):
                made = threats(after, solver).keys()
                if len(made) >= 2 and made - threats(position, solver).keys():
                    found.add(Theme.DOUBLE_THREAT)
        elif _is_shielded(position, solver):
            found.add(Theme.LEADER_RULE)
        position = after
    return tuple(theme for theme in Theme if theme in found)


def _captures_later(position: Position, line: Sequence[Move], solver: Colour) -> bool:
    for move in line:
        if position.turn is solver:
            return move.capture is not None
        position = play_unchecked(position, move)
    return False


def _of_move(position: Position, move: Move) -> Iterator[Theme]:
    if move.to is None:
        return
    yield from (
        _OF_SIZE[run.size] for run in new_runs(position.marbles[position.turn] - {move.origin}, move.to)
    )
    if move.origin is not None and move.to not in NEIGHBOURS[move.origin]:
        yield Theme.FLYING
    if any({move.to, move.drop} & threats(position, other).keys() for other in position.turn.others):
        yield Theme.BLOCK
    if move.drop is not None:
        yield Theme.BLOCKERS


def _of_capture(position: Position, move: Move) -> Iterator[Theme]:
    if move.origin is None or move.to is None or move.capture is None:
        return
    marbles = after_step(position, move.origin, move.to)
    victim, other = sorted(position.turn.others, key=lambda colour: move.capture not in marbles[colour])
    runs = [run for run in runs_of(marbles[victim]) if move.capture in run.holes]
    if any(move.capture in run.core for run in runs) and set(runs) & set(crossed_runs(marbles)):
        yield Theme.CROSSING
    elif any(len(run.holes) > 3 for run in runs):
        yield Theme.END_OF_RUN
    if len(marbles[other]) > len(marbles[victim]):
        yield Theme.LEADER_RULE


def _is_shielded(position: Position, solver: Colour) -> bool:
    """The opponent to move can capture, and only the leader rule keeps it from the solver's marbles."""
    victims = set[Hole]().union(*threats(position, position.turn).values())
    own = position.marbles[solver]
    return bool(victims and not victims & own and own.difference(protectors(position.marbles)))

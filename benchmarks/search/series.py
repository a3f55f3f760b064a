"""Whole games, refereed by the plain engine, and what a series of them adds up to."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.engine import COLOURS, Colour, History, Move, Position, Replay, Variant, legal_moves

Player = Callable[[History], Move]
_OPENING_PLIES = 3


def play(variant: Variant, players: Sequence[Player], opening: int | None = None) -> Replay:
    """With an `opening`, that is the seed of each colour's first placement."""
    replay, rng = Replay(Position.start(variant)), Random(opening)
    while not (history := replay.history).result:
        moves = legal_moves(history.position)
        if opening is not None and len(replay.line) < _OPENING_PLIES:
            replay.push(rng.choice(moves))
        else:
            replay.push(moves[0] if len(moves) == 1 else players[history.position.turn](history))
    return replay


def share(final: History, colour: Colour) -> float:
    """A win is 1 point, and a draw is shared."""
    return 1 / len(final.contenders) if colour in final.contenders else 0


def one_against_two(
    one: Player, two: Player, variants: Sequence[Variant], games: int, seed: int
) -> Iterator[float]:
    """The points of `one`, game by game. It plays each opening from each seat."""
    for number in range(games):
        opening, seat = divmod(number, len(COLOURS))
        players = [one if colour == seat else two for colour in COLOURS]
        replay = play(variants[opening % len(variants)], players, seed * 1_000_000 + opening)
        yield share(replay.history, COLOURS[seat])


def with_interval(points: Sequence[float]) -> str:
    """The mean, with its 95% confidence interval by the normal approximation."""
    margin = 1.96 * stdev(points) / sqrt(len(points)) if len(points) > 1 else 1
    return f"{fmean(points):.1%} ± {100 * margin:.1f}"


def summary(points: Sequence[float]) -> str:
    tally = Counter(points)
    return (
        f"{with_interval(points)} of the points in {len(points)} games: {tally[1]} won, "
        f"{tally[1 / 2]} drawn by two, {tally[1 / 3]} drawn by three, {tally[0]} lost"
    )

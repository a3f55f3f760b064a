"""Whole games, refereed by the plain engine, and what a series of them adds up to."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.engine import COLOURS, Colour, Ending, History, Move, Replay, Variant, legal_moves
from games.search.openings import Opening

Player = Callable[[History], Move]
_RANDOM_PLIES = 3


def play(
    variant: Variant,
    players: Sequence[Player],
    seed: int | None = None,
    ending: Ending = Ending.DRAW,
    opening: Opening = Opening.PLACED,
) -> Replay:
    """With a `seed`, that picks the deal, or each colour's first placement."""
    rng = Random(seed)
    replay = Replay(opening.start(variant, rng), ending)
    while not (history := replay.history).result:
        moves = legal_moves(history.position)
        if seed is not None and history.position.is_placing and len(replay.line) < _RANDOM_PLIES:
            replay.push(rng.choice(moves))
        else:
            replay.push(moves[0] if len(moves) == 1 else players[history.position.turn](history))
    return replay


def share(final: History, colour: Colour) -> float:
    """First place is 1 point, which those who share it split."""
    return final.result_if_stopped.shares[colour]


def one_against_two(
    one: Player,
    two: Player,
    variants: Sequence[Variant],
    games: int,
    seed: int,
    ending: Ending = Ending.DRAW,
    played: int = 0,
) -> Iterator[float]:
    """The points of `one` in each game after those `played`. It plays each start from each seat."""
    for number in range(played, games):
        start, seat = divmod(number, len(COLOURS))
        players = [one if colour == seat else two for colour in COLOURS]
        replay = play(variants[start % len(variants)], players, seed * 1_000_000 + start, ending)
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

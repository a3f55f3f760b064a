"""The search's evaluation again, in plain Python, for web processes. A test holds the two together.

`tree/features.py` and `tree/evaluation.py` are the originals, and both read the same weights.
"""

import math
import struct
from array import array
from collections.abc import Iterable
from functools import cache
from operator import mul
from pathlib import Path

from games.engine import COLOURS, HOLES, Colour, History, Hole, Position, Variant
from games.engine.board import NEIGHBOURS, POINTS
from games.engine.position import FLYING_MARBLES
from games.engine.triads import TRIADS, completing_holes, new_runs

_WEIGHTS = Path(__file__).with_name("weights.npy")
_WIDTHS = (84, 64, 16, 3)
_PHASES, _PHASES_AN_ENDING, _PER_PLAYER = 8, 4, 22
_EDGE = frozenset(hole for hole in HOLES if min(POINTS[hole]) == 0)
_CENTRE = frozenset(hole for hole in HOLES if max(POINTS[hole]) <= 4) - _EDGE


def evaluate(history: History) -> dict[Colour, float]:
    """Each colour's expected share of the point in a running game. They add up to about 1."""
    position = history.position
    order = sorted((position.turn, *position.turn.others), key=lambda each: each not in position.survivors)
    values, phase, start = _inputs(history, order), _phase(history), 0
    for width in _WIDTHS[1:]:
        size = (len(values) + 1) * width
        layer = _weights()[start + phase * size :][:size]
        logits = [sum(map(mul, [*values, 1], layer[unit::width])) for unit in range(width)]
        values, start = [max(logit, 0) for logit in logits], start + _PHASES * size
    return {colour: 0.5 + math.tanh(logit / 2) / 2 for colour, logit in zip(order, logits, strict=True)}


@cache
def _weights() -> "array[float]":
    content = _WEIGHTS.read_bytes()
    # An .npy file has eight bytes, the length of its header, the header, and then the numbers.
    return array("f", content[10 + struct.unpack_from("<H", content, 8)[0] :])


def _phase(history: History) -> int:
    position = history.position
    is_anyone_flying = any(map(position.is_flying, COLOURS))
    stage = 0 if position.is_placing else 3 if len(position.survivors) < 3 else 2 if is_anyone_flying else 1
    return stage + _PHASES_AN_ENDING * history.ending.counts_captures


def _around(holes: Iterable[Hole]) -> set[Hole]:
    return {near for hole in holes for near in NEIGHBOURS[hole]}


def _sign(number: int) -> int:
    return max(-1, min(1, number))


def _inputs(history: History, order: list[Colour]) -> list[float]:
    position, exposed = history.position, history.position.vulnerable
    (mine, first), (next_up, second), (last, third) = (_player(position, each, exposed) for each in order)
    marbles = [position.marbles[colour] for colour in order]
    inputs: list[float] = [*mine, len(first & (second | third))]
    inputs += [*next_up, len(second & _around(marbles[0])), *last, len(third & _around(marbles[1]))]
    hand, (one, two, three) = position.hands[position.turn], map(len, marbles)
    inputs += [
        hand or 4 * position.quiet / history.ending.quiet_limit,
        2 * (position.variant is Variant.BLOCKERS),
    ]
    if hand:
        inputs += [2 * (position.turn == 0), 2 * (position.turn == 2), 2 * (hand == 1), 2 * (hand == 2)]
    else:
        inputs += [len(position.blockers), _sign(one - two), _sign(one - three), _sign(two - three)]
    return inputs + _tally(history, order)


def _player(position: Position, colour: Colour, exposed: frozenset[Hole]) -> tuple[list[int], set[Hole]]:
    """All but the last of a player's inputs, and the holes where they threaten."""
    own, empty, material = position.marbles[colour], position.empty, position.material(colour)
    if not material:
        return [0] * (_PER_PLAYER - 1), set()
    others = frozenset[Hole]().union(*position.marbles) - own
    beside, foes, completing = _around(own), _around(others), set(completing_holes(own))
    promising, room = completing & empty, beside & empty
    making = [
        (origin, to)
        for origin in own
        for to in promising
        if (len(own) == FLYING_MARBLES or to in NEIGHBOURS[origin]) and new_runs(own - {origin}, to)
    ]
    holes, movers = {to for _, to in making}, {origin for origin, _ in making}
    swings = {to for origin, to in making if new_runs(own - {origin}, origin)}
    lines = [set(triad.holes) for triad in TRIADS if not own.isdisjoint(triad.holes)]
    pairing = {hole for line in lines if len(line & room) == 2 for hole in line & room}
    return [
        material - 6, 2 * (material == FLYING_MARBLES), 2 * (material == FLYING_MARBLES + 1), 2 * bool(holes),
        len(holes), len(holes - foes), len(movers), len(movers - exposed), len(swings), len(promising),
        len(promising & _around(room) - holes), len(completing & others), len(own - exposed),
        2 * own.isdisjoint(exposed), len(own & completing & _around(empty)), len(own & completing - foes),
        len(room), len(pairing), len(own & beside), len(own & _CENTRE) - len(own & _EDGE), len(room - foes),
    ], holes  # fmt: skip


def _tally(history: History, order: list[Colour]) -> list[float]:
    counted = history.ending.counts_captures
    capturers = [each for each in history.capturers if counted and history.position.marbles[each]]
    latest = {colour: number for number, colour in enumerate(capturers, start=1)}
    merits = [(capturers.count(colour), latest.get(colour, 0)) for colour in order]
    inputs: list[float] = []
    for place, own in enumerate(merits):
        one, other = merits[(place + 1) % 3], merits[(place + 2) % 3]
        lead, is_first = own[0] - max(one, other)[0], own > max(one, other)
        is_close = counted and not is_first and lead >= -1
        inputs += [max(-6, min(6, lead)), 2 * is_first, 2 * is_close, (own > one) - (own < one)]
    return inputs

"""Glicko-2, step by step as in Mark Glickman's "Example of the Glicko-2 system"."""

import math
from collections.abc import Sequence
from typing import NamedTuple

TAU = 0.5
MAX_DEVIATION = 350.0

_CENTRE = 1500.0
_SCALE = 173.7178
_TOLERANCE = 1e-6


class Rating(NamedTuple):
    value: float = _CENTRE
    deviation: float = MAX_DEVIATION
    volatility: float = 0.06


def rate(own: Rating, results: Sequence[tuple[Rating, float]]) -> Rating:
    """The rating after one period. Each result is an opponent and the score against them, 0 to 1."""
    mu, phi = (own.value - _CENTRE) / _SCALE, own.deviation / _SCALE
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-weight * (own.value - opponent.value) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    volatility = _volatility(own.volatility, phi, 1 / information, surprise / information)
    phi = 1 / math.sqrt(1 / (phi**2 + volatility**2) + information)
    return Rating(_CENTRE + _SCALE * (mu + phi**2 * surprise), min(_SCALE * phi, MAX_DEVIATION), volatility)


def _volatility(sigma: float, phi: float, variance: float, delta: float) -> float:
    """The root of the paper's f, by the Illinois algorithm."""
    start, spread = math.log(sigma**2), phi**2 + variance

    def f(x: float) -> float:
        grown = math.exp(x)
        return grown * (delta**2 - spread - grown) / (2 * (spread + grown) ** 2) - (x - start) / TAU**2

    a = start
    if delta**2 > spread:
        b = math.log(delta**2 - spread)
    else:
        b = start - TAU
        while f(b) < 0:
            b -= TAU
    at_a, at_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = f(c)
        if at_c * at_b <= 0:
            a, at_a = b, at_b
        else:
            at_a /= 2
        b, at_b = c, at_c
    return math.exp(a / 2)

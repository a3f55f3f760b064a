"""Line charts as SVG paths in a box of 100 by 100, which the page stretches."""

from collections.abc import Mapping, Sequence
from math import ceil, floor

from games.players.models import RatingChange

_RATING_STEP = 100


def _spots(values: Sequence[float], low: float, high: float) -> list[str]:
    across = 100 / max(len(values) - 1, 1)
    return [f"{at * across:.1f} {100 * (high - value) / (high - low):.1f}" for at, value in enumerate(values)]


def chances_chart(chances: Sequence[Mapping[str, float]]) -> dict[str, str]:
    """A path for each colour's share of the point."""
    return {letter: "M" + " ".join(_spots([each[letter] for each in chances], 0, 1)) for letter in "ryb"}


def rating_chart(changes: Sequence[RatingChange]) -> dict[str, object]:
    """The rating game by game, in a band of one deviation. `changes` is oldest first, and not empty."""
    points = [(changes[0].rating_before, changes[0].deviation_before)]
    points += [(change.rating, change.deviation) for change in changes]
    upper, lower = ([rating + sign * deviation for rating, deviation in points] for sign in (1, -1))
    low = floor(min(lower) / _RATING_STEP) * _RATING_STEP
    high = ceil(max(upper) / _RATING_STEP) * _RATING_STEP
    return {
        "line": "M" + " ".join(_spots([rating for rating, _ in points], low, high)),
        "band": "M" + " ".join(_spots(upper, low, high) + _spots(lower, low, high)[::-1]) + "Z",
        "scale": (high, (high + low) // 2, low),
        "first": changes[0],
        "last": changes[-1],
    }

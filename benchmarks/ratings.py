"""Do the ratings recover players' true order? Run as `python -m benchmarks.ratings`."""

import os
import statistics
from random import Random

import django


def _places(values: list[float]) -> list[int]:
    order = sorted(values)
    return [order.index(value) for value in values]


def simulate(*, players: int, games_each: int, seed: int, draws: float = 0.3) -> float:
    """The rank correlation of rating with true skill.

    Skills are spread by 300 points, and a player's form in one game by 250 around their skill, which is
    not the model that the ratings assume. In `draws` of the games the best two share first place.
    """
    from games.players.models import FIRST_DEVIATION, FIRST_RATING
    from games.players.ratings import rate

    rng = Random(seed)
    skills = [rng.gauss(FIRST_RATING, 300) for _ in range(players)]
    ratings = [(FIRST_RATING, FIRST_DEVIATION)] * players
    for _ in range(players * games_each // 3):
        table = sorted(rng.sample(range(players), 3), key=lambda player: -rng.gauss(skills[player], 250))
        ranks = [1, 1, 3] if rng.random() < draws else [1, 2, 3]
        for player, after in zip(table, rate([ratings[player] for player in table], ranks), strict=True):
            ratings[player] = after
    return statistics.correlation(_places(skills), _places([value for value, _ in ratings]))


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    print("games each, rank correlation")
    for count in (5, 10, 20, 50, 100):
        runs = [simulate(players=300, games_each=count, seed=seed) for seed in range(5)]
        print(f"{count:>4} {statistics.mean(runs):.2f}")

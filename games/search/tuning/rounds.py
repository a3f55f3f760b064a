"""A round of self-play, as examples to learn from."""

import numpy as np

from games.engine import Ending, Variant
from games.search.kernel import Board
from games.search.network import Network
from games.search.searcher import Limits, Root, Searcher, SearchResult
from games.search.tree.workspace import PATTERNS
from games.search.tuning.deals import calm_deal
from games.search.tuning.learning import Examples
from games.search.tuning.selfplay import play_game, random_opening

# Some misjudgement, and a random move now and then, so that the games show what follows from poor moves too.
_NOISE, _SLIPS = 3, 0.02
_WITH_BLOCKERS, _DEALT = 0.25, 0.35
_GRADE_EVERY = 4
# What was known of a pattern weighs as much as this many of its moves.
_ORDER_INERTIA = 30


def _opening(ending: Ending, searcher: Searcher, rng: np.random.Generator) -> Board:
    variant = Variant.BLOCKERS if rng.random() < _WITH_BLOCKERS else Variant.STANDARD
    if rng.random() < _DEALT:
        return calm_deal(variant, ending, rng)
    return random_opening(variant, int(rng.integers(1, 7)), searcher, rng, ending)


def play_round(network: Network, games: int, nodes: int, rng: np.random.Generator) -> Examples:
    """The games alternate between the endings. The move order of `network` learns from them at once."""
    searcher, limits = Searcher(network, contempt=0), Limits(nodes=nodes)
    searches: list[tuple[SearchResult, bool]] = []

    def player(root: Root) -> int:
        found, is_slip = searcher.search(root, limits, noise=_NOISE, rng=rng), rng.random() < _SLIPS
        searches.append((found, is_slip))
        return int(rng.choice(searcher.moves(root.board))) if is_slip else found.code

    examples, grades = [], np.zeros((PATTERNS, 2))
    for number in range(games):
        searches.clear()
        game = play_game(_opening(list(Ending)[number % 2], searcher, rng), [player] * 3)
        examples.append(Examples.from_game(game, searcher, searches))
        for board in game.boards[number % _GRADE_EVERY : -1 : _GRADE_EVERY]:
            searcher.grade_moves(board, grades)
    network["order"] = (grades[:, 0] + _ORDER_INERTIA * network["order"]) / (grades[:, 1] + _ORDER_INERTIA)
    return Examples.joined(examples)

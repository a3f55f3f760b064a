"""The command line, and the loop of playing and fitting."""

import argparse
from collections import deque
from pathlib import Path

import numpy as np

from games.engine import Variant
from games.search import network as networks
from games.search.network import Network
from games.search.searcher import Limits, Root, Searcher
from games.search.tuning.learning import Examples, error, fit
from games.search.tuning.selfplay import Game, play_game, random_opening

# Enough misjudgement that the games show what follows from second-best moves too.
_WHIM = 6
_PASSES = 2


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="triapon tune",
        description="Learn the bots' evaluation from self-play.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("output", type=Path, help="the file to write after each round")
    parser.add_argument("--start", default=networks.SHIPPED, help="weights to start from, or 'random'")
    parser.add_argument("--rounds", type=_positive, default=10, help="rounds of playing, then fitting")
    parser.add_argument("--games", type=_positive, default=1000, help="games a round, in both variants")
    parser.add_argument("--nodes", type=_positive, default=1000, help="nodes a move")
    parser.add_argument("--memory", type=_positive, default=10, help="how many rounds' games are fitted")
    parser.add_argument("--rate", type=float, default=0.003, help="the learning rate")
    parser.add_argument("--seed", type=_positive, default=1, help="for the openings and the order of fitting")
    return parser


def _self_play(network: Network, count: int, nodes: int, rng: np.random.Generator) -> list[Game]:
    searcher, limits = Searcher(network), Limits(nodes=nodes)

    def player(root: Root) -> int:
        return searcher.search(root, limits, whim=_WHIM, rng=rng).code

    variants = [list(Variant)[number % 2] for number in range(count)]
    openings = [random_opening(variant, int(rng.integers(1, 10)), searcher, rng) for variant in variants]
    return [play_game(opening, [player] * 3) for opening in openings]


def main(argv: list[str]) -> None:
    parser = _parser()
    options = parser.parse_args(argv)
    if not 0 < options.rate < 1:
        parser.error("the rate lies between 0 and 1")
    rng = np.random.default_rng(options.seed)
    try:
        network = networks.untrained(rng) if options.start == "random" else networks.load(Path(options.start))
        networks.save(network, options.output)
    except (OSError, ValueError) as fault:
        parser.error(str(fault))
    recent: deque[Examples] = deque(maxlen=options.memory)
    for number in range(1, options.rounds + 1):
        games, searcher = _self_play(network, options.games, options.nodes, rng), Searcher(network)
        recent.append(Examples.joined([Examples.from_game(game, searcher) for game in games]))
        unseen, examples = error(network, recent[-1]), Examples.joined(recent)
        for _ in range(_PASSES):
            fit(network, examples, options.rate, rng)
        networks.save(network, options.output)
        drawn = sum(max(game.shares) < 1 for game in games) / len(games)
        print(
            f"round {number}: {len(recent[-1].inputs)} positions, {drawn:.0%} of games drawn, "
            f"error {unseen:.4f} before fitting and {error(network, recent[-1]):.4f} after",
            flush=True,
        )

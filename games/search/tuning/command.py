"""The command line, and the loop of playing and fitting."""

import argparse
from collections import deque
from pathlib import Path

import numpy as np

from games.search import network as networks
from games.search.tuning.learning import Examples, error, fit
from games.search.tuning.rounds import play_round

_PASSES = 2


def positive(text: str) -> int:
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
    parser.add_argument("--rounds", type=positive, default=10, help="rounds of playing, then fitting")
    parser.add_argument(
        "--games", type=positive, default=1000, help="games a round, in both variants and endings"
    )
    parser.add_argument("--nodes", type=positive, default=1000, help="nodes a move")
    parser.add_argument("--memory", type=positive, default=10, help="how many rounds' games are fitted")
    parser.add_argument("--rate", type=float, default=0.003, help="the learning rate")
    parser.add_argument("--seed", type=positive, default=1, help="for the openings and the order of fitting")
    return parser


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
        recent.append(play_round(network, options.games, options.nodes, rng))
        unseen, examples = error(network, recent[-1]), Examples.joined(recent)
        for _ in range(_PASSES):
            fit(network, examples, options.rate, rng)
        networks.save(network, options.output)
        drawn = np.mean(recent[-1].shares[recent[-1].plies_left == 0].max(axis=1) < 1)
        print(
            f"round {number}: {len(recent[-1].inputs)} positions, {drawn:.0%} of games drawn, "
            f"error {unseen:.4f} before fitting and {error(network, recent[-1]):.4f} after",
            flush=True,
        )

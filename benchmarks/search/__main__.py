"""Measures the bots: `python -m benchmarks.search --opponent COMMAND`. docs/bots.md holds the results."""

import argparse
import time
from contextlib import ExitStack

from benchmarks.search import speed, strength
from benchmarks.search.engines import OURS, started
from games.engine import Variant
from games.search.levels import LEVELS

TARGETS = ["perft", "timing", "memory", "match"]
CLOCKS = {"cpu": time.CLOCK_THREAD_CPUTIME_ID, "wall": time.CLOCK_MONOTONIC}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.search", description=__doc__)
    parser.add_argument("--opponent", metavar="COMMAND", help="a program that speaks the line protocol")
    parser.add_argument("--only", nargs="+", choices=[*TARGETS, "levels", "selfplay"], default=TARGETS)
    parser.add_argument("--variants", nargs="+", type=Variant, choices=Variant, default=list(Variant))
    parser.add_argument("--levels", nargs="+", type=int, choices=list(LEVELS)[1:], default=list(LEVELS)[1:])
    parser.add_argument("--games", type=int, default=150, help="for each variant or level")
    parser.add_argument("--seconds", type=float, default=0.1, help="a move, in the match")
    parser.add_argument(
        "--clock",
        choices=CLOCKS,
        default="cpu",
        help="ours in the match: pick the one that the opponent uses",
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games is 1 or more")
    if not options.opponent and {"perft", "match"} & set(options.only):
        parser.error("perft and match need --opponent")

    with ExitStack() as stack:
        if options.opponent:
            opponent = stack.enter_context(started(options.opponent))
        if {"perft", "timing", "memory"} & set(options.only):
            ours = stack.enter_context(started(OURS))
        if "perft" in options.only:
            speed.perft(ours, opponent)
        if "timing" in options.only:
            speed.timing(ours)
        if "memory" in options.only:
            speed.memory(ours)
        for variant in options.variants if "match" in options.only else ():
            clock = CLOCKS[options.clock]
            strength.match(opponent, variant, options.games, options.seconds, clock, options.seed)
    for level in options.levels if "levels" in options.only else ():
        strength.level_step(level, options.games, options.seed)
    for level in options.levels if "selfplay" in options.only else ():
        for variant in options.variants:
            strength.self_play(variant, level, options.games, options.seed)


if __name__ == "__main__":
    main()

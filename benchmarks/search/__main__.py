"""Measures the bots: `python -m benchmarks.search --opponent COMMAND`. docs/bots.md holds the results."""

import argparse
import time
from contextlib import ExitStack
from itertools import product
from pathlib import Path

from benchmarks.search import speed, strength
from benchmarks.search.engines import OURS, RELEASE, started
from games.engine import Ending, Variant
from games.search.levels import LEVELS
from games.search.openings import Opening
from games.search.searcher import Limits

TARGETS = ["perft", "timing", "memory", "match"]
CLOCKS = {"cpu": time.CLOCK_THREAD_CPUTIME_ID, "wall": time.CLOCK_MONOTONIC}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.search", description=__doc__)
    opponents = parser.add_mutually_exclusive_group()
    opponents.add_argument("--opponent", metavar="COMMAND", help="a program that speaks the line protocol")
    opponents.add_argument(
        "--release", metavar="FOLDER", type=Path, help="another checkout, whose bot opposes"
    )
    parser.add_argument("--only", nargs="+", choices=[*TARGETS, "levels", "selfplay"], default=TARGETS)
    parser.add_argument("--variants", nargs="+", type=Variant, choices=Variant, default=list(Variant))
    parser.add_argument("--endings", nargs="+", type=Ending, choices=Ending, default=list(Ending))
    parser.add_argument(
        "--openings", nargs="+", type=Opening, choices=Opening, default=list(Opening), help="of self-play"
    )
    parser.add_argument("--levels", nargs="+", type=int, choices=list(LEVELS)[1:], default=list(LEVELS)[1:])
    parser.add_argument("--games", type=int, default=150, help="for each match, level or option")
    parser.add_argument("--seconds", type=float, default=0.1, help="a move, in the match")
    parser.add_argument(
        "--clock",
        choices=CLOCKS,
        default="cpu",
        help="ours in the match: pick the one that the opponent uses",
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--logs", metavar="FOLDER", type=Path, help="keep the points there, and go on from them"
    )
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games is 1 or more")
    command = RELEASE if options.release else options.opponent
    if not command and {"perft", "match"} & set(options.only):
        parser.error("perft and match need --opponent or --release")
    if options.release and not (options.release / "games" / "search").is_dir():
        parser.error(f"{options.release} has no games/search")
    games, seed = options.games, options.seed

    def log(*names: object) -> Path | None:
        if not options.logs:
            return None
        options.logs.mkdir(parents=True, exist_ok=True)
        return Path(options.logs, "-".join(map(str, (*names, seed))))

    with ExitStack() as stack:
        if command:
            opponent = stack.enter_context(started(command, options.release))
        if {"perft", "timing", "memory"} & set(options.only):
            ours = stack.enter_context(started(OURS))
        if "perft" in options.only:
            speed.perft(ours, opponent)
        if "timing" in options.only:
            speed.timing(ours)
        if "memory" in options.only:
            speed.memory(ours)
        for variant, ending in product(options.variants, options.endings) if "match" in options.only else ():
            limits = Limits(seconds=options.seconds, clock=CLOCKS[options.clock])
            name = "release" if options.release else "opponent"
            strength.match(opponent, variant, ending, games, limits, seed, log(name, variant, ending))
    for level, ending in product(options.levels, options.endings) if "levels" in options.only else ():
        strength.level_step(level, options.variants, ending, games, seed, log("level", level, ending))
    if "selfplay" in options.only:
        for level, variant, ending, opening in product(
            options.levels, options.variants, options.endings, options.openings
        ):
            strength.self_play(variant, ending, opening, level, games, seed)


if __name__ == "__main__":
    main()

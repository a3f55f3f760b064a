"""Ours against two of the opponent; each level against two of the level below; and self-play."""

import time
from collections import Counter
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import fmean, median

from tqdm import tqdm

from benchmarks.search.engines import Engine
from benchmarks.search.series import Player, one_against_two, play, share, summary, with_interval
from games.engine import COLOURS, History, Move, Variant
from games.search import kernel
from games.search.bot import choose_move
from games.search.searcher import Limits, Root, Searcher


@dataclass
class Timed:
    player: Player
    moves: int = 0
    wall: float = 0
    cpu: float = 0

    def __call__(self, history: History) -> Move:
        wall, cpu = time.perf_counter(), time.thread_time()
        move = self.player(history)
        self.moves += 1
        self.wall += time.perf_counter() - wall
        self.cpu += time.thread_time() - cpu
        return move

    def __str__(self) -> str:
        return (
            f"{1000 * self.cpu / self.moves:.0f} ms of CPU and {1000 * self.wall / self.moves:.0f} ms in all"
        )


def _go(history: History, limits: Limits) -> Move:
    """What `go` does, but on the clock that `limits` names."""
    return kernel.from_code(Searcher().search(Root.from_history(history), limits).code)


def match(opponent: Engine, variant: Variant, games: int, seconds: float, clock: int, seed: int) -> None:
    ours = Timed(partial(_go, limits=Limits(seconds=seconds, clock=clock)))
    theirs, cpu_before = Timed(partial(opponent.go, seconds=seconds)), opponent.cpu_seconds()
    points: list[float] = []
    with tqdm(one_against_two(ours, theirs, [variant], games, seed), total=games, leave=False) as progress:
        for point in progress:
            points.append(point)
            progress.set_postfix_str(with_interval(points), refresh=False)
    theirs.cpu = opponent.cpu_seconds() - cpu_before
    print(f"{variant}: {summary(points)}\n  a move took us {ours}, and the opponent {theirs}", flush=True)


def level_step(level: int, games: int, seed: int) -> None:
    rng = Random(seed)
    upper = Timed(partial(choose_move, level=level, rng=rng))
    lower = partial(choose_move, level=level - 1, rng=rng)
    points = list(tqdm(one_against_two(upper, lower, list(Variant), games, seed), total=games, leave=False))
    print(
        f"level {level} against two of level {level - 1}: {summary(points)}; a move took {upper}", flush=True
    )


def self_play(variant: Variant, level: int, games: int, seed: int) -> None:
    players = [partial(choose_move, level=level, rng=Random(seed))] * 3
    replays = [play(variant, players) for _ in tqdm(range(games), leave=False)]
    finals, lengths = [replay.history for replay in replays], [len(replay.line) for replay in replays]
    print(f"{variant}, {games} games at level {level}")
    print(f"  plies: median {median(lengths)}, mean {fmean(lengths):.0f}, {min(lengths)} to {max(lengths)}")
    for colour in COLOURS:
        print(f"  {colour.label}: {with_interval([share(final, colour) for final in finals])}")
    print("  endings:", dict(Counter(str(final.result.reason) for final in finals if final.result)))
    material = Counter(
        "-".join(sorted((str(final.position.material(colour)) for colour in final.contenders), reverse=True))
        for final in finals
        if len(final.contenders) > 1
    )
    print("  marbles in drawn games:", dict(material.most_common()), flush=True)

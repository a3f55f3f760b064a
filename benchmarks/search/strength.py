"""Ours against two of the opponent; each level against two of the level below; and self-play."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import dist
from pathlib import Path
from random import Random
from statistics import fmean, median

from tqdm import tqdm

from benchmarks.search.engines import Engine
from benchmarks.search.series import Player, one_against_two, play, share, summary, with_interval
from games.engine import COLOURS, Ending, History, Move, Position, Replay, Variant
from games.search import kernel
from games.search.bot import choose_move
from games.search.openings import Opening
from games.search.prospects import expected_shares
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
        moves = max(self.moves, 1)
        return f"{1000 * self.cpu / moves:.0f} ms of CPU and {1000 * self.wall / moves:.0f} ms in all"


def _go(history: History, limits: Limits) -> Move:
    """What `think` does, but on the clock that `limits` names."""
    return kernel.from_code(Searcher().search(Root.from_history(history), limits).code)


def _series(games_from: Callable[..., Iterator[float]], games: int, log: Path | None) -> list[float]:
    """A `log` gets each game's points, and a series that was cut short goes on from it."""
    points = list(map(float, log.read_text().split()))[:games] if log and log.exists() else []
    with tqdm(
        games_from(played=len(points)), initial=len(points), total=games, leave=False, disable=None
    ) as progress:
        for point in progress:
            points.append(point)
            progress.set_postfix_str(with_interval(points), refresh=False)
            if log:
                log.write_text(" ".join(map(str, points)))
    return points


def match(
    opponent: Engine,
    variant: Variant,
    ending: Ending,
    games: int,
    limits: Limits,
    seed: int,
    log: Path | None,
) -> None:
    """The opponent is asked with `go`, so it is not told the ending."""
    assert limits.seconds is not None
    opponent.ask(f"go 0 {Position.start()}")
    ours = Timed(partial(_go, limits=limits))
    theirs, cpu_before = Timed(partial(opponent.go, seconds=limits.seconds)), opponent.cpu_seconds()
    points = _series(partial(one_against_two, ours, theirs, [variant], games, seed, ending), games, log)
    theirs.cpu = opponent.cpu_seconds() - cpu_before
    print(f"{variant}, {ending}: {summary(points)}")
    print(f"  a move took us {ours}, and the opponent {theirs}", flush=True)


def level_step(
    level: int, variants: list[Variant], ending: Ending, games: int, seed: int, log: Path | None
) -> None:
    rng = Random(seed)
    upper = Timed(partial(choose_move, level=level, rng=rng))
    lower = partial(choose_move, level=level - 1, rng=rng)
    points = _series(partial(one_against_two, upper, lower, variants, games, seed, ending), games, log)
    print(f"level {level} against two of level {level - 1}, {ending}: {summary(points)}")
    print(f"  a move took {upper}", flush=True)


def shuffles(replay: Replay) -> int:
    """How often a player stepped out, back and out again, with no capture by anyone in between."""
    found = 0
    for before, move in replay.line:
        turn = before.position.turn
        stances = [then.marbles[turn] for then in (*before.earlier, before.position) if then.turn is turn]
        if isinstance(move, Move) and move.to is not None and move.capture is None and len(stances) >= 3:
            found += stances[-3] == stances[-1] and stances[-2] == stances[-1] - {move.origin} | {move.to}
    return found


def brier_scores(replays: list[Replay]) -> str:
    """How well every tenth position after the placing foretold its game's result. Less is better."""
    errors: dict[str, list[float]] = {"prospects": [], "marbles": [], "even shares": []}
    for number, replay in enumerate(replays):
        result = replay.history.result_if_stopped.shares
        for history, _ in replay.line[number % 10 :: 10]:
            if history.position.is_placing:
                continue
            marbles = list(map(len, history.position.marbles))
            guesses = expected_shares(history), marbles, list(map(bool, marbles))
            for found, guess in zip(errors.values(), guesses, strict=True):
                found.append(dist([part / sum(guess) for part in guess], result) ** 2)
    return ", ".join(f"{name} {fmean(found):.3f}" for name, found in errors.items())


def self_play(variant: Variant, ending: Ending, opening: Opening, level: int, games: int, seed: int) -> None:
    players = [partial(choose_move, level=level, rng=Random(seed))] * 3
    seeds = tqdm(range(seed * 1_000_000, seed * 1_000_000 + games), leave=False, disable=None)
    # Bots vary their own placements.
    replays = [
        play(variant, players, each if opening is Opening.QUICK else None, ending, opening) for each in seeds
    ]
    finals, lengths = [replay.history for replay in replays], [len(replay.line) for replay in replays]
    results = [final.result_if_stopped for final in finals]
    print(f"{variant}, {ending}, {opening}: {games} games at level {level}")
    print(f"  plies: median {median(lengths)}, mean {fmean(lengths):.0f}, {min(lengths)} to {max(lengths)}")
    for colour in COLOURS:
        print(f"  {colour.label}: {with_interval([share(final, colour) for final in finals])}")
    print("  first place shared:", sum(len(result.winners) > 1 for result in results))
    print("  Brier scores:", brier_scores(replays))
    print("  stopped by:", dict(Counter(str(result.reason) for result in results)))
    stopped = [final for final in finals if len(final.contenders) > 1]
    material = Counter(
        "-".join(sorted((str(final.position.material(colour)) for colour in final.contenders), reverse=True))
        for final in stopped
    )
    print("  marbles in stopped games:", dict(material.most_common()))
    print(
        "  stopped with nobody flying:",
        sum(not any(map(final.position.is_flying, COLOURS)) for final in stopped),
    )
    print(
        f"  steps out, back and out again: {sum(map(shuffles, replays))} of {sum(lengths)} plies", flush=True
    )

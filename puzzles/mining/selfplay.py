"""Games between the quicker bots, as a source of positions."""

import multiprocessing
import signal
from collections.abc import Iterator
from functools import cache
from itertools import islice, takewhile
from random import Random

from games.engine import COLOURS, History, Position, Variant
from games.search.bot import choose_move, warm_up
from games.search.endgame import Verdict
from games.search.prover.proof import Prover
from puzzles.mining.finder import find, find_in_game
from puzzles.proofs.provers import ALL_DUELS
from puzzles.proofs.types import ProvedPuzzle

# Mixed levels make the mistakes that puzzles punish, and games that end in a win.
_LEVELS = (2, 2, 3, 3, 4)
_BLOCKERS_SHARE = 0.2
# A game that has gone so long without a capture has little more to offer.
_MOST_QUIET = 24
_DUEL_MOVES = (4, 5, 6, 7)
_DUELS_TRIED = 8


def positions(seed: int) -> Iterator[Position]:
    rng = Random(seed)
    variant = Variant.BLOCKERS if rng.random() < _BLOCKERS_SHARE else Variant.STANDARD
    levels = [rng.choice(_LEVELS) for _ in COLOURS]
    history = History.from_position(Position.start(variant))
    while not history.result and history.position.quiet < _MOST_QUIET:
        yield history.position
        history = history.after(choose_move(history, levels[history.position.turn], rng))


@cache
def _prover() -> Prover:
    return Prover()


def mine_game(seed: int) -> list[ProvedPuzzle]:
    """Its puzzles, but of its many one-movers only one for each goal."""
    found = list(find_in_game(_prover(), positions(seed)))
    quick = {one.goal.kind: one for one in found if one.goal.within == 1}
    return [*(one for one in found if one.goal.within > 1), *quick.values()]


def mine_placing(seed: int) -> list[ProvedPuzzle]:
    """The puzzles of a game that stops with its last placement."""
    return list(find_in_game(_prover(), takewhile(lambda position: position.is_placing, positions(seed))))


def mine_duel(seed: int) -> list[ProvedPuzzle]:
    """A long win out of the endgame table, if one of a few has a single key move."""
    rng = Random(seed)
    duels = ALL_DUELS.with_verdict(Verdict(2 * _DUEL_MOVES[seed % len(_DUEL_MOVES)] - 1), rng)
    return list(islice(filter(None, (find(_prover(), duel) for duel in islice(duels, _DUELS_TRIED))), 1))


def mine_games(seeds: range, jobs: int, phase: str = "all") -> Iterator[list[ProvedPuzzle]]:
    """What each game holds, in the order of the seeds."""
    mine = {"all": mine_game, "placing": mine_placing, "duel": mine_duel}[phase]
    if jobs == 1:
        yield from map(mine, seeds)
        return
    # Compiled once here, every process finds the search in the cache.
    warm_up()
    ignore_interrupts = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(jobs, signal.signal, ignore_interrupts) as pool:
        yield from pool.imap(mine, seeds)

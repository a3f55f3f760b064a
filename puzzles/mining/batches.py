"""The long jobs of the command line. Importing this loads the compiler."""

from collections.abc import Iterable, Iterator

from django.db import transaction

from games.engine import RulesError
from games.search.prover.goal import Situation
from games.search.prover.proof import Prover
from puzzles.catalog import curation
from puzzles.mining import finder, selfplay
from puzzles.models import Ledger, Puzzle
from puzzles.proofs import solutions
from puzzles.proofs.provers import prover_for
from puzzles.proofs.types import ProvedPuzzle

DEFAULT_GAMES = 100


def open_batch(games: int | None) -> Ledger:
    """The batch that was interrupted, unless another number of games is asked for; else a new one."""
    ledger = Ledger.current()
    if ledger.batch_done >= ledger.batch_games or games not in (None, ledger.batch_games):
        ledger.batch_games, ledger.batch_done = games or DEFAULT_GAMES, 0
        ledger.save(update_fields=["batch_games", "batch_done"])
    return ledger


def mine(batch: Ledger, jobs: int, phase: str = "all") -> Iterator[int]:
    """How many candidates each game adds. A game is saved with the progress, so none is lost or repeated."""
    seeds = range(batch.seed, batch.seed + batch.batch_games - batch.batch_done)
    for found in selfplay.mine_games(seeds, min(jobs, len(seeds)), phase):
        with transaction.atomic():
            added = curation.add_candidates(found, source=Puzzle.Source.SELF_PLAY)
            batch.seed, batch.batch_done = batch.seed + 1, batch.batch_done + 1
            batch.save(update_fields=["seed", "batch_done"])
        yield added


def study(puzzles: Iterable[ProvedPuzzle]) -> Iterator[ProvedPuzzle]:
    """The same puzzles and solutions, with all that follows from them worked out anew."""
    prover = Prover()
    for one in puzzles:
        yield solutions.study(prover, Situation.start(one.position, one.goal), one.solution)


def verify(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    """What is wrong with any of them. A mined puzzle has to be good as well as true; a curator's need not."""
    prover = Prover()
    for puzzle in puzzles:
        try:
            start = puzzle.start()
            fault = finder.false_claim(prover_for(start, prover), start, puzzle.line())
        except RulesError as error:
            fault = str(error)
        if not fault and puzzle.source != Puzzle.Source.CURATOR:
            fault = finder.flaw(prover_for(start, prover), start)
        if fault:
            yield f"{puzzle.pk}: {fault}"

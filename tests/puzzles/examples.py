"""Puzzles with known answers, and ways to play them."""

from functools import cache
from typing import NamedTuple

from games.engine import Position
from games.search.prover.goal import Goal, Kind
from games.search.prover.proof import Prover
from puzzles.catalog import curation, shipped
from puzzles.models import Puzzle
from puzzles.proofs import worker
from puzzles.proofs.solutions import prove_puzzle


class Example(NamedTuple):
    position: str
    kind: str
    count: int
    within: int
    key: str

    @property
    def goal(self):
        return Goal.of(Kind(self.kind), self.within, self.count)


def example(board, turn, kind, count, within, key=""):
    variant = "blockers" if "#" in board else "standard"
    return Example(f"{board} {turn} 0,0,0 0 {variant}", kind, count, within, key)


CAPTURE = example("./../y../...b/..ryr/....b./.r.br.y/..b...../.........", "b", "capture", 1, 2, "h3-h2")
TWICE = example("./b./.ry/byy./y.br./.b..b./rrr.yb./..rrr.yb/.........", "y", "capture", 2, 2, "c3-d4xc2")
ELIMINATE = example("y/../.../.y../...../..brr./..yrb../.....rb./.........", "r", "eliminate", 1, 2, "f4-e4")
WIN = example("./../.../..../...../rrr.b./.....b./.....bbb/.........", "b", "win", 0, 2, "f5-f4")
FROM_THE_RULES = [CAPTURE, TWICE, ELIMINATE, WIN]

prover = cache(Prover)
the_set = cache(shipped.read)


@cache
def proved(one):
    return prove_puzzle(prover(), Position.from_text(one.position), one.goal)


def add(*found):
    """The approved puzzles for examples or proved puzzles."""
    found = [proved(one) if isinstance(one, Example) else one for one in found]
    curation.add_approved(found, source=Puzzle.Source.CURATOR)
    by_id = Puzzle.objects.in_bulk()
    return [by_id[one.id] for one in found]


def prove_all():
    while worker.pending().exists():
        worker.prove_next()


def from_the_set(kind, within, variant="standard"):
    fitting = (one for one in the_set() if (one.goal.kind, one.goal.within) == (kind, within))
    return next(one for one in fitting if one.position.variant == variant)


def own_moves(puzzle):
    """The solver's moves of the solution."""
    situation, own = puzzle.start(), []
    for move in puzzle.line():
        if situation.position.turn is situation.solver:
            own.append(str(move))
        situation = situation.after(move)
    return own


def wrong_move(puzzle):
    start = puzzle.start()
    prover().allow(None)
    return next(str(move) for move in prover().moves(start.position) if not prover().is_correct(start, move))


@cache
def _by_id():
    return {one.id: one for one in the_set()}


def shipped_one(puzzle_id):
    return _by_id()[puzzle_id]

"""What a quiet move is for."""

from collections.abc import Iterator, Sequence

from games.engine import NAMES, Hole, Move, Position
from games.engine.triads import TRIADS, runs_of
from games.search.prover.goal import Kind
from games.text import Sentence
from games.text import explanations as text
from puzzles.explanations.plies import Ply, named
from puzzles.explanations.strikes import strikes, threats, triad_of

_TRIADS_THROUGH = {hole: [run for run in TRIADS if hole in run.holes] for hole in range(len(NAMES))}


def purposes(ply: Ply, to: Hole) -> Iterator[Sentence]:
    """Of a move to `to`. The likeliest first."""
    if ply.is_solvers and ply.fails:
        return
    origin, before, made = ply.move.origin, ply.before.position, ply.threats
    if origin in made and (opened := made[origin].run) in runs_of(before.marbles[ply.mover]):
        yield ply.say(text.OPENS, triad=named(opened))
    for other, run in ply.feared:
        if to in run.holes:
            yield ply.say(text.FORESTALLS, hole=NAMES[to], other=other, triad=named(run))
    # A new threat is purpose enough, and has its own sentence.
    if made.keys() - threats(before, ply.mover).keys():
        return
    if ply.is_solvers:
        yield from _confinements(ply, to)
        yield from _preparations(ply, to, ply.sequels)
        yield from _last_resorts(ply, to)
    else:
        yield from _preparations(ply, to, ply.sequels[:1] if ply.fails else ())
        yield from _concessions(ply, to)


def _confinements(ply: Ply, to: Hole) -> Iterator[Sentence]:
    """A flying Triad stays protected for as long as it can slide along its line."""
    before = ply.before.position
    for other in filter(before.is_flying, ply.mover.others):
        for run in runs_of(before.marbles[other]):
            if any(len(longer.holes) > len(run.holes) for longer in runs_of(before.marbles[other] | {to})):
                yield ply.say(text.CONFINES, hole=NAMES[to], other=other, triad=named(run))


def _concessions(ply: Ply, to: Hole) -> Iterator[Sentence]:
    """An opponent's move against a solver who lies in wait."""
    before, after, solver = ply.before.position, ply.after.position, ply.before.solver
    if ply.before.goal.kind is Kind.DEFEND:
        return
    if not threats(before, solver) and threats(after, solver, ply.mover):
        for run in runs_of(before.marbles[ply.mover]):
            if ply.move.origin in run.holes and after.vulnerable.intersection(run.holes):
                yield ply.say(text.UNCOVERS, triad=named(run))
    for strike in strikes(before, solver):
        if strike.to == to:
            yield ply.say(text.SPOILS, hole=NAMES[to], other=solver, triad=named(strike.run))


def _last_resorts(ply: Ply, to: Hole) -> Iterator[Sentence]:
    """What is true of a move of the solver's that no line explains."""
    after, mover = ply.after.position, ply.mover
    for feared in ply.danger:
        if not feared.is_solvers and feared.move.to == to:
            yield ply.say(text.INTERCEPTS, hole=NAMES[to], other=feared.mover)
    for run in _TRIADS_THROUGH[to]:
        for other in mover.others:
            if len(after.marbles[other].intersection(run.holes)) == 2:
                yield ply.say(text.SPOILS, hole=NAMES[to], other=other, triad=named(run))
    for strike in ply.threats.values():
        yield ply.say(text.WAITS, step=str(strike.step))
    for run in _TRIADS_THROUGH[to]:
        missing = set(run.holes) - after.marbles[mover]
        if len(missing) == 1 and missing <= after.empty and ply.before.goal.kind is not Kind.DEFEND:
            yield ply.say(text.PAIRS, triad=named(run), hole=NAMES[min(missing)])


def _preparations(ply: Ply, to: Hole, sequels: Sequence[Sequence[Move]]) -> Iterator[Sentence]:
    solver = ply.before.solver
    for sequel in sequels:
        for position, later in ply.later(sequel):
            is_own = position.turn is ply.mover
            if later.to is not None and (position.turn is solver) == ply.is_solvers:
                run = None if later.capture is None else triad_of(position, later)
                if run and is_own and later.origin == to:
                    yield ply.say(text.APPROACHES, later=str(later.step), triad=named(run))
                elif run and is_own and to in run.holes:
                    yield ply.say(text.LINES_UP, hole=NAMES[to], later=str(later.step), triad=named(run))
                elif run and later.to == ply.move.origin:
                    yield ply.say(text.CLEARS, hole=NAMES[later.to], other=position.turn, triad=named(run))
                elif ply.is_solvers and later.origin == to and _blocks(position, later):
                    yield ply.say(text.GUARDS, hole=NAMES[later.to], later=str(later.step))
            if to in (later.origin, later.capture):
                break


def _blocks(position: Position, move: Move) -> bool:
    return any(move.to in threats(position, other, position.turn) for other in position.turn.others)

"""What follows from a move: for the marble taken, for the threats that it stops, and for the victim."""

from collections.abc import Iterator

from games.engine import NAMES, Colour, Hole, names
from games.engine.board import NEIGHBOURS
from games.engine.moves import after_step
from games.engine.triads import protectors, runs_of
from games.search.prover.goal import Outcome
from games.text import Sentence, one_of
from games.text import explanations as text
from puzzles.explanations.plies import Ply, is_exposed, named
from puzzles.explanations.strikes import strikes, threats


def effects_of(ply: Ply, action: Sentence) -> list[Sentence]:
    """Those that `action`, the move's first sentence, has not told."""
    return [*_of_capture(ply), *_of_stopping(ply, action), *_of_losing(ply)]


def _of_capture(ply: Ply) -> Iterator[Sentence]:
    """Why this marble may be taken, and what the choice is for."""
    (origin, to, taken, _), solver = ply.move, ply.before.solver
    if origin is None or to is None or taken is None:
        return
    (victim, other), marbles = ply.sides, after_step(ply.before.position, origin, to)
    yield from _why_unprotected(marbles, victim, taken)
    lead = len(marbles[victim]) - len(marbles[other])
    if lead < 0:
        yield text.LEADER_IS_SAFE(leader=other, victim=victim)
    elif lead and other is solver and is_exposed(ply.before) and marbles[solver] - protectors(marbles).keys():
        yield text.LEADER_PAYS(victim=victim, solver=solver)
    if not ply.is_solvers or ply.fails:
        return
    needed = [run for colour, run in ply.feared if colour is victim and taken in run.holes]
    if taken in ply.threats:
        yield ply.say(text.EMPTIES, taken=NAMES[taken], later=str(ply.threats[taken].step))
    elif (near := ply.threats.keys() & NEIGHBOURS[taken]) and len(ply.after.position.marbles[victim]) > 3:
        yield text.REMOVES_GUARD(taken=NAMES[taken], hole=NAMES[min(near)])
    elif needed and not ply.stopped:
        yield text.REMOVES_ATTACKER(taken=NAMES[taken], other=victim, triad=named(needed[0]))


def _why_unprotected(marbles: tuple[frozenset[Hole], ...], victim: Colour, taken: Hole) -> Iterator[Sentence]:
    """Nothing for a marble that is in no Triad."""
    own = [run for run in runs_of(marbles[victim]) if taken in run.holes]
    for run in own:
        for longer in (other for colour in marbles for other in runs_of(colour) if run.is_crossed_by(other)):
            yield text.CROSSED(triad=named(run), taken=NAMES[taken], longer=named(longer))
            return
    if own:
        yield text.SPARE(triad=named(own[0]), taken=NAMES[taken])


def _of_stopping(ply: Ply, action: Sentence) -> Iterator[Sentence]:
    move, mover, position = ply.move, ply.mover, ply.after.position
    disarmed: dict[Colour, list[Hole]] = {}
    sheltered: list[Sentence] = []
    # The leader is the same for all of a colour's threats.
    deflected: dict[Colour, Sentence] = {}
    for attacker, strike in ply.stopped:
        values = {"attacker": attacker, "hole": NAMES[strike.to], "step": str(strike.step)}
        left = next((one for one in strikes(position, attacker) if one.step == strike.step), None)
        if strike.to == move.to:
            if action.values.get("step") != values["step"]:
                yield text.ALSO_BLOCKS(**values)
        elif strike.to == move.drop:
            yield text.BLOCKER_BLOCKS(**values)
        elif left is None:
            disarmed.setdefault(attacker, []).append(strike.to)
        elif position.marbles[mover] <= protectors(after_step(position, *strike[:2])).keys():
            sheltered.append(text.SHELTERS(colour=mover, **values))
        elif left.targets:
            leader = position.owner(min(left.targets))
            deflected.setdefault(attacker, text.DEFLECTS(colour=mover, leader=leader, **values))
    for attacker, holes in disarmed.items():
        assert move.capture is not None
        yield text.DISARMS(taken=NAMES[move.capture], attacker=attacker, holes=one_of(names(holes)))
    if len(sheltered) > 1 and _is_out_of_reach(ply):
        yield text.SHELTERS_ALL(colour=mover)
    else:
        yield from sheltered[:1]
    yield from deflected.values()


def _is_out_of_reach(ply: Ply) -> bool:
    position, mover = ply.after.position, ply.mover
    is_threatened = any(threats(position, other, mover) for other in mover.others)
    return not is_threatened and not position.vulnerable & position.marbles[mover]


def _of_losing(ply: Ply) -> Iterator[Sentence]:
    """What the loss of a marble does to its colour."""
    if ply.move.capture is None:
        return
    (victim, other), solver, after = ply.sides, ply.before.solver, ply.after.position
    if not after.marbles[victim]:
        yield ply.say(text.WINS if len(after.survivors) == 1 else text.KNOCKS_OUT, victim=victim)
    elif ply.after.outcome is Outcome.OPEN:
        if after.is_flying(victim):
            is_point = victim is solver and not ply.fails and _solver_flies_later(ply)
            yield (text.SACRIFICE if is_point else text.FLIES)(victim=victim, taken=NAMES[ply.move.capture])
        if victim is not solver and len(after.marbles[victim]) == len(after.marbles[solver]):
            attacker = other if ply.is_solvers else ply.mover
            if is_exposed(ply.after) and (
                _hits_solver_later(ply, attacker) or threats(after, attacker, solver)
            ):
                yield text.LEAD_ENDS(victim=victim, solver=solver, attacker=attacker)


def _solver_flies_later(ply: Ply) -> bool:
    return any(
        position.turn is ply.before.solver
        and move.origin is not None
        and move.to not in NEIGHBOURS[move.origin]
        for position, move in ply.later()
    )


def _hits_solver_later(ply: Ply, attacker: Colour) -> bool:
    return any(
        position.turn is attacker and move.capture in position.marbles[ply.before.solver]
        for position, move in ply.later()
    )

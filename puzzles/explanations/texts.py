"""Sentences on why a solution works, and why a move does not."""

from collections.abc import Iterable, Sequence

from games.engine import NAMES, Colour, Hole, Move, Position, names, play_unchecked
from games.engine.triads import new_runs, runs_of
from games.search.prover.goal import Answer, Goal, Kind, Outcome, Situation
from puzzles.explanations.themes import threats


def _listed(holes: Iterable[Hole]) -> str:
    *others, last = names(holes)
    return f"{', '.join(others)} and {last}" if others else last


def _dangers(position: Position, solver: Colour) -> set[Hole]:
    """Where an opponent could land to take one of the solver's marbles."""
    own = position.marbles[solver]
    return {
        to for other in solver.others for to, victims in threats(position, other).items() if victims & own
    }


def _deeds(position: Position, move: Move) -> list[str]:
    """What a move does at once."""
    solver, deeds = position.turn, []
    own = position.marbles[solver]
    if move.to is not None and (made := new_runs(own - {move.origin}, move.to)):
        deeds.append(f"makes the {made[0].size.label} Triad {made[0]}")
    elif opened := [run for run in runs_of(own) if move.origin in run.holes]:
        deeds.append(f"opens the Triad {opened[0]}")
    if move.capture is not None:
        deeds.append(f"takes {NAMES[move.capture]}")
    if blocked := _dangers(position, solver) & {move.to, move.drop}:
        deeds.append(f"blocks {_listed(blocked)}")
    return deeds


def _joined(deeds: Sequence[str]) -> str:
    return f"{', '.join(deeds[:-1])} and {deeds[-1]}" if len(deeds) > 1 else deeds[0]


def why_it_works(start: Situation, line: Sequence[Move]) -> str:
    position, solver, key = start.position, start.solver, line[0]
    deeds = _deeds(position, key)
    if start.goal.kind is Kind.DEFEND:
        dangers = _dangers(position, solver)
        opening = f"The threat is a Triad on {_listed(dangers)}: " if dangers else ""
        does = _joined(deeds) if deeds else "gets out of harm's way"
        rest = "has an answer to whatever comes" if start.goal.within > 1 else "loses nothing to any reply"
        return f"{opening}{key} {does}, and {solver.label} then {rest}."
    before_last = start.after(*line[:-1]).position
    ending = _ending(start.goal, before_last, line[-1])
    if len(line) == 1:
        return f"{key} {_joined(deeds)}{'' if start.goal.kind is Kind.CAPTURE else f', which {ending}'}."
    if made := threats(play_unchecked(position, key), solver):
        deeds.append(f"threatens a Triad on {_listed(made)}")
    does = _joined(deeds) if deeds else "prepares a threat"
    return f"{key} {does}; no defence holds, and against the most stubborn, {line[-1]} {ending}."


def _ending(goal: Goal, position: Position, last: Move) -> str:
    left = play_unchecked(position, last).survivors
    if len(left) == 1:
        return "wins the game"
    if goal.kind is Kind.ELIMINATE:
        return f"knocks {next(colour for colour in position.survivors if colour not in left).label} out"
    return "makes the capture" if goal.count == 1 else "makes the last capture"


def why_it_fails(before: Situation, answer: Answer) -> str:
    move, solver = answer.move, before.solver
    if not answer.replies:
        if move.capture is None:
            return f"{move} captures nothing, and it was your last move."
        return f"{move} captures, but that is not enough, and it was your last move."
    situation = before.after(move)
    for reply in answer.replies:
        mover, situation = situation.position.turn, situation.after(reply)
        if situation.outcome is Outcome.MISSED:
            loss = "lose a marble" if situation.position.marbles[solver] else "are out"
            return f"After {move}, {mover.label} plays {reply} and you {loss}."
    replies, goal = " and ".join(map(str, answer.replies)), situation.goal
    if goal.kind is Kind.DEFEND:
        return f"After {move} comes {replies}, and you can no longer keep all your marbles."
    return f"After {move} comes {replies}, and you can no longer be sure to {goal}."

"""Chooses the sentence on why a solution works, or why a move does not."""

from collections.abc import Sequence

from games.engine import NAMES, Colour, Hole, Move, Position, names, play_unchecked
from games.engine.triads import new_runs, runs_of
from games.search.prover.goal import Answer, Kind, Outcome, Situation
from games.text import Sentence, Wording, all_of
from games.text import puzzles as text
from puzzles.explanations.themes import threats


def _dangers(position: Position, solver: Colour) -> set[Hole]:
    """Where an opponent could land to take one of the solver's marbles."""
    own = position.marbles[solver]
    return {
        to for other in solver.others for to, victims in threats(position, other).items() if victims & own
    }


def _first_move(
    position: Position, move: Move, *, otherwise: Wording, with_threats: bool = False
) -> Sentence:
    """The clause on what a move does at once."""
    solver, effects, values = position.turn, list[str](), dict[str, object]()
    own = position.marbles[solver]
    if move.to is not None and (made := new_runs(own - {move.origin}, move.to)):
        effects.append("makes")
        values["triad"] = text.TRIADS[made[0].size.name.lower()](holes=str(made[0]))
    elif opened := [run for run in runs_of(own) if move.origin in run.holes]:
        effects.append("opens")
        values["opened"] = str(opened[0])
    if move.capture is not None:
        effects.append("takes")
        values["taken"] = NAMES[move.capture]
    if blocked := _dangers(position, solver) & {move.to, move.drop}:
        effects.append("blocks")
        values["blocked"] = all_of(names(blocked))
    if with_threats and (threatened := threats(play_unchecked(position, move), solver)):
        effects.append("threatens")
        values["threatened"] = all_of(names(threatened))
    return (text.FIRST_MOVE[tuple(effects)] if effects else otherwise)(move=str(move), **values)


def why_it_works(start: Situation, line: Sequence[Move]) -> Sentence:
    """`line` has all players' moves, and meets the goal."""
    if start.goal.kind is Kind.DEFEND:
        return _why_it_defends(start, line[0])
    is_long = len(line) > 1
    first = _first_move(start.position, line[0], otherwise=text.FIRST_MOVE_PREPARES, with_threats=is_long)
    if start.goal.kind is Kind.CAPTURE and not is_long:
        return text.CAPTURES_AT_ONCE(first=first)
    before_last, last = start.after(*line[:-1]).position, str(line[-1])
    left = play_unchecked(before_last, line[-1]).survivors
    if len(left) == 1:
        return (text.WINS if is_long else text.WINS_AT_ONCE)(first=first, last=last)
    if start.goal.kind is Kind.ELIMINATE:
        victim = next(colour for colour in before_last.survivors if colour not in left)
        return (text.ELIMINATES if is_long else text.ELIMINATES_AT_ONCE)(
            first=first, last=last, victim=victim
        )
    return (text.CAPTURES if start.goal.count == 1 else text.CAPTURES_SEVERAL)(first=first, last=last)


def _why_it_defends(start: Situation, move: Move) -> Sentence:
    first, is_long = (
        _first_move(start.position, move, otherwise=text.FIRST_MOVE_ESCAPES),
        start.goal.within > 1,
    )
    if dangers := _dangers(start.position, start.solver):
        wording = text.MEETS_THREAT_LONGER if is_long else text.MEETS_THREAT
        return wording(first=first, solver=start.solver, holes=all_of(names(dangers)))
    return (text.DEFENDS_LONGER if is_long else text.DEFENDS)(first=first, solver=start.solver)


def why_it_fails(before: Situation, answer: Answer) -> Sentence:
    move = str(answer.move)
    if not answer.replies:
        return (text.NO_CAPTURE if answer.move.capture is None else text.NOT_ENOUGH)(move=move)
    situation = before.after(answer.move)
    for reply in answer.replies:
        opponent, situation = situation.position.turn, situation.after(reply)
        if situation.outcome is Outcome.MISSED:
            wording = text.LOSES_MARBLE if situation.position.marbles[before.solver] else text.GOES_OUT
            return wording(move=move, opponent=opponent, reply=str(reply))
    replies, goal = all_of(map(str, answer.replies)), situation.goal
    return text.goal_missed(move, replies, goal.kind, captures=goal.count, moves=goal.within)

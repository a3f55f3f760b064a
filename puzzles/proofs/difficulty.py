"""A puzzle's first rating, from how simulated solvers of graded strength fare on it.

At each turn a solver notices some of the Triads that bear on it: short ones nearly always, medium and long
ones less often, and all of them less on a crowded board. They look into a few moves, first those that
capture, block or threaten by a Triad that they have noticed. They play one that they can follow to the goal,
drop those that they see fail, and otherwise guess. The grades are assumed, and not measured on people.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from games.engine import Colour, Move, Position, play_unchecked
from games.engine.triads import Run
from games.search.prover.goal import Kind, Outcome, Situation
from puzzles.explanations.plies import is_exposed
from puzzles.explanations.strikes import threats, triad_of
from puzzles.proofs.provers import AnyProver
from puzzles.proofs.types import Line

LEAST, MOST = 400, 2800
TRIALS = 48
# On a board with so many marbles and blockers, a grade's `sight` holds as it stands.
_USUAL_CROWD = 14
_CAPTURE_APPEAL, _BLOCK_APPEAL, _THREAT_APPEAL = 8, 4, 2


class Grade(NamedTuple):
    """`sight` is the chance to notice a short, a medium and a long Triad, and `foresight` that of
    calculating one move further. `tries` is how many moves are looked into."""

    rating: int
    sight: tuple[float, ...]
    foresight: float
    tries: int


GRADES = (
    Grade(500, (0.80, 0.30, 0.12), 0.25, 2),
    Grade(800, (0.88, 0.45, 0.22), 0.40, 3),
    Grade(1100, (0.93, 0.60, 0.38), 0.55, 5),
    Grade(1400, (0.96, 0.74, 0.55), 0.68, 8),
    Grade(1700, (0.98, 0.85, 0.72), 0.80, 13),
    Grade(2000, (0.99, 0.93, 0.85), 0.88, 24),
    Grade(2300, (0.997, 0.98, 0.95), 0.95, 50),
)


class Option(NamedTuple):
    """A step. `share` of its forms, by capture and blocker, are correct.

    It has `appeal` for whoever notices `cue`. To know its verdict takes seeing all of `needs`, and `depth`
    moves beyond it.
    """

    share: float
    appeal: int
    cue: Run | None
    needs: tuple[Run, ...]
    depth: int


class Turn(NamedTuple):
    options: list[Option]
    crowd: int


def turns_of(prover: AnyProver, start: Situation, solution: Line, others: Sequence[Line]) -> list[Turn]:
    """The solver's choices along the solution. Raises TooDeep."""
    danger = next((line for line in others if line[0] != solution[0]), ())
    feared = [run for colour, run in _triads(start.position, danger) if colour is not start.solver]
    situation, turns = start, []
    for at, move in enumerate(solution):
        if situation.position.turn is situation.solver:
            turns.append(_turn(prover, situation, solution[at:], [] if at else feared))
        situation = situation.after(move)
    return turns


def _triads(position: Position, line: Line) -> Iterator[tuple[Colour, Run]]:
    for move in line:
        if move.capture is not None and (run := triad_of(position, move)):
            yield position.turn, run
        position = play_unchecked(position, move)


def _dangers(position: Position, solver: Colour) -> list[Run]:
    return [strike.run for other in solver.others for strike in threats(position, other, solver).values()]


def _turn(prover: AnyProver, situation: Situation, line: Line, feared: list[Run]) -> Turn:
    position, solver, goal = situation.position, situation.solver, situation.goal
    is_defence = goal.kind is Kind.DEFEND
    is_at_risk = is_defence or (goal.within > 1 and is_exposed(situation))
    dangers = _dangers(position, solver) + feared if is_at_risk else []
    needs = dangers + [run for colour, run in _triads(position, line) if colour is solver]
    if not is_defence and len(line) > 1:
        # One threat could be blocked: it takes seeing two.
        made = [strike.run for strike in threats(play_unchecked(position, line[0]), solver).values()]
        needs += sorted(made, key=lambda run: run.size)[:2]
    # The replies to the last move of a defence have to be foreseen too.
    depth = goal.within - 1 + is_defence
    forms: dict[Move, list[Move]] = defaultdict(list)
    for move in prover.moves(position):
        forms[move.step].append(move)
    options, own = [], threats(position, solver)
    for moves in forms.values():
        share = sum(prover.is_correct(situation, move) for move in moves) / len(moves)
        move, after = moves[0], situation.after(moves[0])
        appeal, cue = 0, None
        if move.capture is not None:
            appeal, cue = _CAPTURE_APPEAL, triad_of(position, move)
        elif blocked := [run for run in dangers if move.to in run.holes]:
            appeal, cue = _BLOCK_APPEAL, blocked[0]
        elif depth and (new := [s.run for to, s in threats(after.position, solver).items() if to not in own]):
            appeal, cue = _THREAT_APPEAL, min(new, key=lambda run: run.size)
        if share:
            options.append(Option(share, appeal, cue, tuple(dict.fromkeys(needs)), depth))
        elif after.outcome is Outcome.MISSED or after.goal.count > after.goal.within:
            options.append(Option(0, appeal, cue, (), 0))
        elif is_at_risk and (punished := _dangers(after.position, solver)):
            options.append(Option(0, appeal, cue, (min(punished, key=lambda run: run.size),), 0))
        else:
            options.append(Option(0, appeal, cue, tuple(feared), depth))
    return Turn(options, sum(map(len, position.marbles)) + len(position.blockers))


def _solves(turns: Sequence[Turn], grade: Grade, rng: Random) -> bool:
    for turn in turns:
        option, is_sure = _choice(turn, grade, rng)
        if is_sure:
            return True
        if rng.random() >= option.share:
            return False
    return True


def _choice(turn: Turn, grade: Grade, rng: Random) -> tuple[Option, bool]:
    """The step that is played, and whether it has been followed to the goal."""
    sight = [chance ** (turn.crowd / _USUAL_CROWD) for chance in grade.sight]
    seen: dict[tuple[int, ...], bool] = {}

    def sees(run: Run) -> bool:
        return seen.setdefault(run.holes, rng.random() < sight[run.size])

    order = sorted(
        turn.options, key=lambda one: -rng.random() - (one.appeal if one.cue and sees(one.cue) else 0)
    )
    guess = None
    for option in order[: grade.tries]:
        # Finding the one right capture among many is a further thing to calculate.
        depth = option.depth + (1 - option.share if option.share else 0)
        if not (rng.random() < grade.foresight**depth and all(map(sees, option.needs))):
            guess = guess or option
        elif option.share:
            return option, True
    return guess or order[min(grade.tries, len(order) - 1)], False


def scores(turns: Sequence[Turn], grades: Sequence[Grade] = GRADES) -> list[float]:
    """Each grade's share of solves. The same turns always get the same."""
    rng = Random(0)
    return [sum(_solves(turns, grade, rng) for _ in range(TRIALS)) / TRIALS for grade in grades]


def rating(turns: Sequence[Turn], grades: Sequence[Grade] = GRADES) -> int:
    """The rating at which Elo's formula expects as many solves as there were."""
    solved = sum(scores(turns, grades))

    def error(rating: int) -> float:
        return abs(sum(1 / (1 + 10 ** ((rating - grade.rating) / 400)) for grade in grades) - solved)

    return min(range(LEAST, MOST + 1, 5), key=error)

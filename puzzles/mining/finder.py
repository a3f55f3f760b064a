"""Decides whether a position holds a good puzzle."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from games.engine import Move, Position
from games.engine.position import FLYING_MARBLES
from games.search import endgame
from games.search.prover.goal import Goal, Kind, Outcome, Situation
from games.search.prover.proof import Prover, TooDeep
from puzzles.proofs.duels import is_long_duel
from puzzles.proofs.provers import AnyProver, prover_for, shortest
from puzzles.proofs.solutions import judged_moves, prove_puzzle
from puzzles.proofs.types import ProvedPuzzle

# Every site proves every line of a puzzle again, so one that is dear to prove is left out.
MAX_NODES = 1_500_000
MAX_ANSWERS = 800
# By the number of opponents: the most moves that an attack may take.
_LONGEST = {1: 4, 2: 3}
_MANY_STEPS = 5
# Earlier in the placing, no capture is near enough to be forced.
LAST_PLACEMENTS = 2


def flaw(prover: AnyProver, situation: Situation) -> str | None:
    """Why this is no good puzzle, if it is not."""
    steps = prover.correct_steps(situation, 2)
    if steps != 1:
        return "more than one first step works" if steps else "the goal is not forced"
    if shortest(prover, situation) != situation:
        return "there is a shorter solution"
    goal = situation.goal
    if goal.kind is Kind.DEFEND and goal.within > 1:
        sooner = replace(situation, goal=replace(goal, within=goal.within - 1))
        return None if prover.correct_steps(sooner, 2) > 1 else "a shorter goal has the same key"
    if all(step.is_correct or step.appeal == 1 for step in judged_moves(prover, situation)):
        return "no wrong move is tempting"
    return None


def false_claim(prover: AnyProver, start: Situation, solution: Sequence[Move]) -> str | None:
    """What is untrue about a puzzle and its solution, if anything is."""
    situation = start
    for move in solution:
        if situation.outcome is not Outcome.OPEN or move not in prover.moves(situation.position):
            return f"{move} cannot be played in the solution"
        if situation.position.turn is situation.solver and not prover.is_correct(situation, move):
            return f"the goal is not forced after {move}"
        situation = situation.after(move)
    return None if situation.outcome is Outcome.MET else "the solution stops short of the goal"


def _goals(position: Position) -> Iterator[list[Goal]]:
    """The goals worth trying, the rarest first. Each list is one aim, with more and more moves allowed."""
    if (duel := endgame.lookup(position)) and duel.plies % 2:
        yield [Goal.of(Kind.WIN, (duel.plies + 1) // 2)]
        return
    if position.is_placing:
        placements = position.hands[position.turn]
        for captures in (2, 1):
            yield [Goal.of(Kind.CAPTURE, within, captures) for within in range(placements + captures, 4)]
        yield [Goal.of(Kind.DEFEND, within) for within in (placements, placements + 1)]
        return
    material = map(position.material, position.turn.others)
    lives = [marbles - FLYING_MARBLES + 1 for marbles in material if marbles]
    aims: list[tuple[Kind, int | None, int]] = [(Kind.WIN, None, sum(lives))]
    if len(lives) == 2:
        aims.append((Kind.ELIMINATE, None, min(lives)))
    aims += [(Kind.CAPTURE, count, count) for count in (3, 2, 1) if count < sum(lives)]
    for kind, count, least in aims:
        yield [Goal.of(kind, within, count) for within in range(least, _LONGEST[len(lives)] + 1)]
    yield [Goal.of(Kind.DEFEND, within) for within in (1, 2, 3)]


def _keyed(prover: Prover, position: Position, goals: list[Goal]) -> Situation | None:
    """The first of the goals that narrows the solver down to one step."""
    for goal in goals:
        situation = Situation.start(position, goal)
        is_defence = goal.kind is Kind.DEFEND
        steps = prover_for(situation, prover).correct_steps(situation, _MANY_STEPS if is_defence else 2)
        if steps == 1:
            return situation
        # More moves make an attack easier. They make a defence harder, but seldom by much.
        if (steps == 0) == is_defence or (steps == _MANY_STEPS and goal.within > 1):
            return None
    return None


def _is_small(prover: Prover, root: Situation) -> bool:
    """Whether all its lines can be proved within the limits."""
    waiting, answers = [root] if root.needs_search else [], 0
    while waiting:
        situation = waiting.pop()
        moves = prover.moves(situation.position)
        if (answers := answers + len(moves)) > MAX_ANSWERS:
            return False
        for move in moves:
            answer = prover.answer(situation, move)
            if answer.is_correct and (after := situation.after(move, *answer.replies)).needs_search:
                waiting.append(after)
    return True


def find(prover: Prover, position: Position) -> ProvedPuzzle | None:
    if position.hands[position.turn] > LAST_PLACEMENTS or len(position.survivors) < 2:
        return None
    for goals in _goals(position):
        prover.allow(MAX_NODES)
        try:
            situation = _keyed(prover, position, goals)
            if situation and not flaw(prover_for(situation, prover), situation):
                prover.allow(MAX_NODES)
                if is_long_duel(situation) or _is_small(prover, situation):
                    puzzle = prove_puzzle(prover, position, situation.goal, nodes=MAX_NODES)
                    if puzzle.themes:
                        return puzzle
        except TooDeep:
            continue
    return None


def next_place(place: int, found: ProvedPuzzle | None) -> int:
    """Where in a game to look next. The rest of a combination would only be the same puzzle again."""
    return place + (len(found.solution) if found and found.goal.within > 1 else 1)


def find_in_game(prover: Prover, positions: Iterable[Position]) -> Iterator[ProvedPuzzle]:
    following = 0
    for place, position in enumerate(positions):
        if place >= following:
            found = find(prover, position)
            following = next_place(place, found)
            if found:
                yield found

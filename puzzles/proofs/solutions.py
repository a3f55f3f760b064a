"""Proves one puzzle, and finds its solution, its themes and its first rating."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from games.engine import Move, Position, RulesError, play_unchecked
from games.engine.triads import completing_holes
from games.search.prover.goal import Answer, Goal, Kind, Outcome, Situation
from games.search.prover.proof import Prover, TooDeep, capturing_holes
from puzzles.explanations import themes
from puzzles.explanations.themes import Theme
from puzzles.proofs.types import ProvedPuzzle

MAX_NODES = 200_000_000

# A player is this many times likelier to try a capture, or another tempting step, than any other.
_CAPTURE_APPEAL = 12
_TEMPTING_APPEAL = 4
_HARD_TO_SEE = {Theme.MEDIUM: 60, Theme.LONG: 140, Theme.CROSSING: 100, Theme.LEADER_RULE: 80}


class NotForced(RulesError):
    """The opponents can prevent the goal. The message shows how."""


@dataclass(frozen=True)
class JudgedMove:
    """One step, with the form of it that works if any does."""

    move: Move
    is_correct: bool
    appeal: int


def judged_moves(prover: Prover, situation: Situation) -> list[JudgedMove]:
    """Every step that the solver has. The tempting ones capture, threaten, block or line marbles up."""
    position, solver = situation.position, situation.solver
    own_threats = capturing_holes(position, solver)
    noticed = completing_holes(position.marbles[solver]).union(
        *(capturing_holes(position, other, solver) for other in solver.others)
    )

    def appeal(move: Move) -> int:
        if move.capture is not None:
            return _CAPTURE_APPEAL
        if move.to in noticed or capturing_holes(play_unchecked(position, move), solver) - own_threats:
            return _TEMPTING_APPEAL
        return 1

    found: dict[Move, JudgedMove] = {}
    for move in prover.moves(position):
        known = found.get(move.step)
        if known is None or not known.is_correct:
            is_correct = prover.is_correct(situation, move)
            if known is None or is_correct:
                found[move.step] = JudgedMove(move, is_correct, appeal(move))
    return list(found.values())


def shortest(prover: Prover, situation: Situation) -> Situation:
    """The situation with as few moves allowed as still force its goal."""
    goal = situation.goal
    if goal.kind is not Kind.DEFEND:
        for within in range(1, goal.within):
            if prover.is_forced(sooner := replace(situation, goal=replace(goal, within=within))):
                return sooner
    return situation


def _main_line(prover: Prover, situation: Situation) -> Iterator[tuple[Answer, float]]:
    """The solver's quickest moves with their replies, and for each the chance of guessing a correct step."""
    while situation.outcome is Outcome.OPEN:
        steps = judged_moves(prover, situation)
        correct = [step for step in steps if step.is_correct]
        if not correct:
            raise NotForced(_refutation(prover, situation, steps))
        chance = sum(step.appeal for step in correct) / sum(step.appeal for step in steps)
        if (sooner := shortest(prover, situation)) != situation:
            correct = [step for step in judged_moves(prover, sooner) if step.is_correct]
        answer = prover.answer(situation, max(correct, key=lambda step: step.appeal).move)
        yield answer, chance
        situation = situation.after(answer.move, *answer.replies)


def _refutation(prover: Prover, situation: Situation, steps: list[JudgedMove]) -> str:
    likeliest = sorted(steps, key=lambda step: -step.appeal)[:3]
    answers = (prover.answer(situation, step.move) for step in likeliest)
    shown = "; ".join(
        f"{answer.move} is refuted by {' '.join(map(str, answer.replies))}"
        if answer.replies
        else f"{answer.move} falls short"
        for answer in answers
    )
    rest = "; every other move fails too" if len(steps) > len(likeliest) else ""
    return f"the goal is not forced for {situation.solver.label} ({situation.goal}): {shown}{rest}"


def prove_puzzle(prover: Prover, position: Position, goal: Goal, *, nodes: int = MAX_NODES) -> ProvedPuzzle:
    """Raises InvalidGoal, NotForced or TooDeep."""
    situation = Situation.start(position, goal)
    prover.allow(nodes)
    line = list(_main_line(prover, situation))
    solution = tuple(move for answer, _ in line for move in (answer.move, *answer.replies))
    found = themes.detect(situation.position, solution)
    # How unlikely a player is to hit on the line without calculating, in bits.
    surprise = -sum(math.log2(chance) for _, chance in line)
    rating = 600 + 110 * surprise + 130 * (len(line) - 1) + sum(_HARD_TO_SEE.get(theme, 0) for theme in found)
    return ProvedPuzzle(situation.position, goal, solution, min(round(rating), 2900), found)


def prove_puzzles(wanted: Iterable[tuple[Position, Goal]]) -> list[ProvedPuzzle | str]:
    """For each, the puzzle or why it is none."""
    prover, found = Prover(), list[ProvedPuzzle | str]()
    for position, goal in wanted:
        try:
            found.append(prove_puzzle(prover, position, goal, nodes=MAX_NODES))
        except RulesError as error:
            found.append(str(error))
        except TooDeep:
            found.append(f"the proof needs more than {MAX_NODES:,} positions: ask for fewer moves")
    return found

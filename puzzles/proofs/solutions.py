"""Proves one puzzle, and finds its solution, its variations, its themes and its first rating."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.engine import Move, Position, RulesError, play_unchecked
from games.engine.triads import completing_holes
from games.search.prover.goal import Answer, Goal, Outcome, Situation
from games.search.prover.proof import Prover, TooDeep, capturing_holes
from puzzles.explanations import themes
from puzzles.proofs import difficulty, variations
from puzzles.proofs.provers import AnyProver, prover_for, shortest
from puzzles.proofs.types import Line, ProvedPuzzle, write_lines

MAX_NODES = 200_000_000

# A player is this many times likelier to try a capture, or another tempting step, than any other.
_CAPTURE_APPEAL = 12
_TEMPTING_APPEAL = 4


class NotForced(RulesError):
    """The opponents can prevent the goal. The message shows how."""


@dataclass(frozen=True)
class JudgedMove:
    """One step, with the form of it that works if any does."""

    move: Move
    is_correct: bool
    appeal: int


def judged_moves(prover: AnyProver, situation: Situation) -> list[JudgedMove]:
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


def _main_line(prover: AnyProver, situation: Situation) -> Iterator[Answer]:
    """The solver's quickest moves with their replies."""
    while situation.outcome is Outcome.OPEN:
        steps = judged_moves(prover, situation)
        correct = [step for step in steps if step.is_correct]
        if not correct:
            raise NotForced(_refutation(prover, situation, steps))
        if (sooner := shortest(prover, situation)) != situation:
            correct = [step for step in judged_moves(prover, sooner) if step.is_correct]
        answer = prover.answer(situation, max(correct, key=lambda step: step.appeal).move)
        yield answer
        situation = situation.after(answer.move, *answer.replies)


def _refutation(prover: AnyProver, situation: Situation, steps: list[JudgedMove]) -> str:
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


def prove_puzzle(
    prover: AnyProver, position: Position, goal: Goal, *, nodes: int = MAX_NODES
) -> ProvedPuzzle:
    """Raises InvalidGoal, NotForced or TooDeep."""
    situation = Situation.start(position, goal)
    prover = prover_for(situation, prover)
    prover.allow(nodes)
    solution = tuple(
        move for answer in _main_line(prover, situation) for move in (answer.move, *answer.replies)
    )
    return study(prover, situation, solution, nodes=nodes)


def study(prover: AnyProver, start: Situation, solution: Line, *, nodes: int = MAX_NODES) -> ProvedPuzzle:
    """All that follows from a proved solution. Raises TooDeep."""
    prover = prover_for(start, prover)
    prover.allow(nodes)
    others = variations.find(prover, start, solution)
    prover.allow(nodes)
    rating = difficulty.rating(difficulty.turns_of(prover, start, solution, others))
    found = themes.detect(start.position, solution)
    return ProvedPuzzle(start.position, start.goal, solution, rating, found, write_lines(others))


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

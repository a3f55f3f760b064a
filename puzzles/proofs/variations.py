"""The lines beside a solution: each real defence with its answer, and for a defence the danger that it meets.

A reply is a real defence if it has an idea: it stops a threat, captures, threatens, or takes a hole that the
solver is about to use. Replies with the same idea count as one.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from games.engine import Colour, Hole, Move
from games.search.prover.goal import Kind, Outcome, Situation
from games.search.prover.proof import TooDeep, capturing_holes
from puzzles.explanations.plies import is_exposed
from puzzles.explanations.strikes import triad_of
from puzzles.proofs.provers import AnyProver, shortest
from puzzles.proofs.types import Line

MOST_DEFENCES = 8
_QUIET_MOVES_TRIED = 9

# What a reply does, and where or to whom.
Idea = tuple[str, frozenset[Hole] | Colour | None]


def find(prover: AnyProver, start: Situation, solution: Line) -> list[Line]:
    """Each runs from the start until the goal is met or, for the danger, missed. The earliest come first."""
    found: list[Line] = []
    # The solution stands without them.
    with suppress(TooDeep):
        danger = _danger(prover, start) if start.goal.kind is Kind.DEFEND else ()
        found += [danger] if danger else []
        for line in islice(_defences(prover, start, solution, danger), MOST_DEFENCES):
            found.append(line)
    return found


def _defences(prover: AnyProver, start: Situation, solution: Line, danger: Line) -> Iterator[Line]:
    situation, round_length = start, len(start.position.survivors)
    for at, played in enumerate(solution):
        if situation.position.turn is not situation.solver:
            planned = danger[at].step if at < min(len(danger), round_length) else None
            ideas = _ideas(prover, situation, _next_landing(situation, solution[at:]), planned)
            for replies in ideas.values():
                if played not in replies:
                    reply = _most_stubborn(prover, situation, replies)
                    yield (*solution[:at], reply, *_played_out(prover, situation.after(reply)))
        situation = situation.after(played)


def _next_landing(situation: Situation, line: Line) -> Hole | None:
    for move in line:
        if situation.position.turn is situation.solver:
            return move.to
        situation = situation.after(move)
    return None


def _ideas(
    prover: AnyProver, situation: Situation, landing: Hole | None, planned: Move | None
) -> dict[Idea, list[Move]]:
    """The replies of the opponent to move, by their idea. `planned` is what they do in the danger."""
    before, solver, goal = situation.position, situation.solver, situation.goal
    mover, is_attack = before.turn, goal.kind is not Kind.DEFEND
    own = capturing_holes(before, solver) if is_attack else frozenset()
    theirs = capturing_holes(before, mover, solver)
    # A threat needs a turn to be carried out, and has to matter.
    has_time = goal.within > is_attack and is_exposed(situation)
    found: dict[Idea, list[Move]] = {}
    for reply in prover.moves(before):
        after = situation.after(reply).position
        idea: Idea
        if own and (stopped := own - capturing_holes(after, solver)):
            idea = "stops", stopped
        elif reply.capture is not None:
            idea = "captures", before.owner(reply.capture)
        elif reply.step == planned and triad_of(before, reply):
            idea = "goes on", None
        elif is_attack and reply.to == landing and landing is not None:
            idea = "occupies", None
        elif has_time and (made := capturing_holes(after, mover, solver) - theirs):
            # A flying player has dozens of ways to threaten.
            idea = "threatens", None if before.is_flying(mover) else made
        else:
            continue
        found.setdefault(idea, []).append(reply)
    return found


def _most_stubborn(prover: AnyProver, situation: Situation, replies: list[Move]) -> Move:
    def length(reply: Move) -> int:
        after = situation.after(reply)
        is_solvers = after.outcome is Outcome.OPEN and after.position.turn is after.solver
        return shortest(prover, after).goal.within if is_solvers else 0

    # Where the blocker goes would make hundreds of them.
    return max({reply[:3]: reply for reply in reversed(replies)}.values(), key=length)


def _natural_moves(prover: AnyProver, situation: Situation) -> list[Move]:
    """The solver's moves: captures, then blocks, then the rest."""
    position, solver = situation.position, situation.solver
    needed = frozenset[Hole]().union(*(capturing_holes(position, other, solver) for other in solver.others))
    return sorted(prover.moves(position), key=lambda move: (move.capture is None, move.to not in needed))


def _played_out(prover: AnyProver, situation: Situation) -> Iterator[Move]:
    """The quickest way to a forced goal, against the most stubborn replies."""
    while situation.outcome is Outcome.OPEN:
        if situation.position.turn is situation.solver:
            sooner = shortest(prover, situation)
            moves: Line = (next(m for m in _natural_moves(prover, sooner) if prover.is_correct(sooner, m)),)
        else:
            moves = prover.replies(situation, is_forced=True)
        yield from moves
        situation = situation.after(*moves)


def _danger(prover: AnyProver, start: Situation) -> Line:
    """How a marble is lost after a move that does nothing: by the capture that refutes most such moves."""
    quiet = [move for move in prover.moves(start.position) if move.capture is None]
    wrong = [move for move in quiet if not prover.is_correct(start, move)]
    tried = wrong[:: max(len(wrong) // _QUIET_MOVES_TRIED, 1)]
    lines = [tuple(_lost(prover, start, move)) for move in tried]
    holes = Counter(line[-1].to for line in lines)

    def rank(line: Line) -> tuple[int, bool, int]:
        first, *rest = line
        is_involved = any({move.to, move.capture} & {first.origin, first.to} - {None} for move in rest)
        return -holes[line[-1].to], is_involved, len(line)

    return min(lines, key=rank, default=())


def _lost(prover: AnyProver, situation: Situation, move: Move) -> Iterator[Move]:
    """From a wrong move to the loss of a marble. The solver puts it off if they can."""

    def ends(move: Move) -> bool:
        return situation.after(move, *prover.answer(situation, move).replies).outcome is Outcome.MISSED

    while True:
        for played in (move, *prover.answer(situation, move).replies):
            yield played
            situation = situation.after(played)
            if situation.outcome is not Outcome.OPEN:
                return
        moves = _natural_moves(prover, situation)
        move = moves[0] if situation.goal.within == 1 else next((m for m in moves if not ends(m)), moves[0])

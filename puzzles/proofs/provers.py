"""The search and the endgame table behind one interface. Importing this loads the compiler."""

from dataclasses import replace

from games.search.endgame.choices import Duels
from games.search.prover.goal import Kind, Situation
from games.search.prover.proof import Prover
from puzzles.proofs.duels import DuelProver, is_long_duel

AnyProver = Prover | DuelProver
# A process that proves has room for the whole table.
ALL_DUELS = Duels(blocks_kept=None)


def prover_for(start: Situation, prover: AnyProver) -> AnyProver:
    return DuelProver(ALL_DUELS) if is_long_duel(start) else prover


def shortest(prover: AnyProver, situation: Situation) -> Situation:
    """The situation with as few moves allowed as still force its goal."""
    goal = situation.goal
    if goal.kind is not Kind.DEFEND:
        for within in range(1, goal.within):
            if prover.is_forced(sooner := replace(situation, goal=replace(goal, within=within))):
                return sooner
    return situation

"""The goals as the rules state them, tried move by move on the plain engine."""

from functools import lru_cache

from games.engine import play_unchecked
from games.engine.moves import generate


def keeps(position, move, solver, kind, count, within):
    """Whether the goal is forced after anybody's move."""
    after = play_unchecked(position, move)
    if after.survivors == [solver]:
        return True
    if solver not in after.survivors:
        return False
    if position.turn is solver:
        within -= 1
        if move.capture is not None and kind == "capture":
            count -= 1
            if count == 0:
                return True
        if kind == "eliminate" and after.survivors != position.survivors:
            return True
    elif kind in ("capture", "defend") and after.material(solver) < position.material(solver):
        return False
    return forced(after, solver, kind, count, within)


@lru_cache(maxsize=100_000)
def forced(position, solver, kind, count, within):
    if within == 0 and (kind != "defend" or position.turn is solver):
        return kind == "defend"
    verdicts = (keeps(position, move, solver, kind, count, within) for move in generate(position))
    return any(verdicts) if position.turn is solver else all(verdicts)


def is_correct(situation, move):
    goal = situation.goal
    return keeps(situation.position, move, situation.solver, goal.kind.value, goal.count, goal.within)

"""A beginner's way to play: take a capture, block a threat, otherwise build."""

from dataclasses import replace
from random import Random

from games.engine.board import NEIGHBOURS, Colour, Hole
from games.engine.history import History
from games.engine.moves import legal_moves, makes_triad, play_unchecked, steps
from games.engine.notation import Move
from games.engine.position import Position
from games.engine.triads import completing_holes

# A capture with blockers comes in hundreds of forms; a beginner looks at a few.
_MOST_CONSIDERED = 150


def beginner_move(history: History, rng: Random) -> Move:
    """A legal move in a running game, chosen without looking at any reply."""
    position = history.position
    moves = legal_moves(position)
    moves = [move for move in moves if move.capture is not None] or moves
    # Its own marbles alone, or it would step to and fro for as long as the others do something else.
    seen = {then.marbles[position.turn] for then in history.earlier}

    def worth(move: Move) -> tuple[int, bool, float]:
        after = play_unchecked(position, move)
        dangers = sum(len(threats(after, opponent)) for opponent in position.turn.others)
        is_fresh = after.marbles[position.turn] not in seen
        return -dangers, is_fresh, _prospects(after, position.turn) + 3 * rng.random()

    return max(rng.sample(moves, min(len(moves), _MOST_CONSIDERED)), key=worth)


def threats(position: Position, colour: Colour) -> set[Hole]:
    """The empty holes on which `colour` could make a new Triad with one step."""
    promising = completing_holes(position.marbles[colour]) & position.empty
    if not promising:
        return set()
    theirs = replace(position, turn=colour)
    return {to for origin, to in steps(theirs) if to in promising and makes_triad(theirs, origin, to)}


def _prospects(position: Position, colour: Colour) -> float:
    own, empty = position.marbles[colour], position.empty
    room = sum(near in empty for hole in own for near in NEIGHBOURS[hole])
    return 4 * len(threats(position, colour)) + len(completing_holes(own) & empty) + room / 4

"""Judges one move, and says in a player's words what is wrong with it."""

from games.engine.board import NAMES, NEIGHBOURS, Hole, names
from games.engine.errors import IllegalMove
from games.engine.moves import after_step, drops, makes_triad, play_unchecked, steps, targets
from games.engine.notation import PASS, Move
from games.engine.position import Position, Variant
from games.engine.triads import protectors


def play(position: Position, move: Move) -> Position:
    """The position after `move`. Raises IllegalMove."""
    validate(position, move)
    return play_unchecked(position, move)


def parse_move(position: Position, text: str) -> Move:
    """Read a move as people type it, and check it. Raises MalformedMove or IllegalMove.

    >>> str(parse_move(Position.start(), " E3 "))
    'e3'
    """
    return resolve(position, Move.from_text(text))


def resolve(position: Position, move: Move) -> Move:
    """`move`, with the capture filled in if it was left out and has one target. Raises IllegalMove."""
    if move.capture is None and move.origin in position.marbles[position.turn] and move.to in position.empty:
        assert move.origin is not None
        assert move.to is not None
        captures = targets(position, move.origin, move.to)
        if len(captures) == 1:
            move = move._replace(capture=captures[0])
    validate(position, move)
    return move


def validate(position: Position, move: Move) -> None:
    """Raises IllegalMove unless `move` is exactly one of the legal moves."""
    if position.is_over:
        raise IllegalMove("the game is over")
    if move.to is None:
        if move != PASS or position.is_placing or any(steps(position)):
            raise IllegalMove("you may pass only when you have no move")
    elif position.is_placing:
        _check_placement(position, move, move.to)
    elif move.origin is None:
        raise IllegalMove("all your marbles are placed: name the marble and where it goes, as in e3-e4")
    else:
        _check_step(position, move.origin, move.to)
        _check_capture(position, move, move.origin, move.to)
        _check_drop(position, move, move.origin, move.to)


def _check_placement(position: Position, move: Move, to: Hole) -> None:
    if move.origin is not None:
        raise IllegalMove(f"you still have {position.hands[position.turn]} to place: name one empty hole")
    _require_empty(position, to)
    if move != move.step:
        raise IllegalMove("a placement captures nothing: name the hole alone")


def _contents(position: Position, hole: Hole) -> str:
    owner = position.owner(hole)
    if owner is None:
        return f"{NAMES[hole]} holds a blocker" if hole in position.blockers else f"{NAMES[hole]} is empty"
    return f"{NAMES[hole]} holds a marble of {owner.label}'s"


def _require_empty(position: Position, hole: Hole) -> None:
    if hole not in position.empty:
        raise IllegalMove(f"{_contents(position, hole)}: choose an empty hole")


def _check_step(position: Position, origin: Hole, to: Hole) -> None:
    if position.owner(origin) is not position.turn:
        raise IllegalMove(f"{_contents(position, origin)}: move one of {position.turn.label}'s marbles")
    _require_empty(position, to)
    if to not in NEIGHBOURS[origin] and not position.is_flying(position.turn):
        raise IllegalMove(
            f"{NAMES[to]} is not adjacent to {NAMES[origin]}, and only a player with three marbles may fly"
        )


def _check_capture(position: Position, move: Move, origin: Hole, to: Hole) -> None:
    captures = targets(position, origin, to)
    if move.capture in captures or (move.capture is None and not captures):
        return
    if not makes_triad(position, origin, to):
        raise IllegalMove(f"{move.step} makes no new Triad, so it captures nothing")
    advice = f"capture one of {', '.join(names(captures))}" if captures else f"play {move.step} alone"
    if move.capture is None:
        raise IllegalMove(f"{move.step} makes a Triad: {advice}")
    raise IllegalMove(f"{why_spared(position, origin, to, move.capture)}: {advice}")


def why_spared(position: Position, origin: Hole, to: Hole, hole: Hole) -> str:
    """Why a step that makes a Triad cannot capture on `hole`, which is none of its `targets`."""
    marbles = after_step(position, origin, to)
    if hole in marbles[position.turn] or hole == origin:
        return f"{NAMES[hole]} is your own marble"
    owner = position.owner(hole)
    if owner is None:
        return _contents(position, hole)
    if run := protectors(marbles).get(hole):
        return f"{NAMES[hole]} is protected by {run}"
    leader = next(colour for colour in position.turn.others if colour is not owner)
    return f"you must take from {leader.label}, who has more marbles than {owner.label}"


def _check_drop(position: Position, move: Move, origin: Hole, to: Hole) -> None:
    if position.variant is Variant.STANDARD or move.capture is None:
        if move.drop is not None:
            raise IllegalMove("a blocker is put down only after a capture, in the blockers variant")
    elif move.drop is None:
        raise IllegalMove(f"{move} needs an empty hole for the blocker, as in {move._replace(drop=origin)}")
    elif move.drop not in drops(position, origin, to, move.capture):
        raise IllegalMove(f"{NAMES[move.drop]} is not empty after the step: put the blocker elsewhere")

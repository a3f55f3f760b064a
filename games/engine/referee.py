"""Judges one move, and says in a player's words what is wrong with it."""

from games.engine import messages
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
        raise IllegalMove(messages.GAME_OVER())
    if move.to is None:
        if move != PASS or position.is_placing or any(steps(position)):
            raise IllegalMove(messages.NO_PASS())
    elif position.is_placing:
        _check_placement(position, move, move.to)
    elif move.origin is None:
        raise IllegalMove(messages.ALL_PLACED())
    else:
        _check_step(position, move.origin, move.to)
        _check_capture(position, move, move.origin, move.to)
        _check_drop(position, move, move.origin, move.to)


def _check_placement(position: Position, move: Move, to: Hole) -> None:
    if move.origin is not None:
        raise IllegalMove(messages.STILL_PLACING(count=position.hands[position.turn]))
    _require_empty(position, to)
    if move != move.step:
        raise IllegalMove(messages.PLACEMENT_CAPTURES())


def _contents(position: Position, hole: Hole) -> str:
    owner = position.owner(hole)
    if owner is None:
        return (messages.HOLDS_BLOCKER if hole in position.blockers else messages.HOLE_EMPTY)(
            hole=NAMES[hole]
        )
    return messages.HOLDS_MARBLE(hole=NAMES[hole], colour=owner)


def _require_empty(position: Position, hole: Hole) -> None:
    if hole not in position.empty:
        raise IllegalMove(messages.NOT_EMPTY(contents=_contents(position, hole)))


def _check_step(position: Position, origin: Hole, to: Hole) -> None:
    if position.owner(origin) is not position.turn:
        raise IllegalMove(messages.NOT_YOURS(contents=_contents(position, origin), colour=position.turn))
    _require_empty(position, to)
    if to not in NEIGHBOURS[origin] and not position.is_flying(position.turn):
        raise IllegalMove(messages.NOT_ADJACENT(to=NAMES[to], origin=NAMES[origin]))


def _check_capture(position: Position, move: Move, origin: Hole, to: Hole) -> None:
    captures = targets(position, origin, to)
    if move.capture in captures or (move.capture is None and not captures):
        return
    if not makes_triad(position, origin, to):
        raise IllegalMove(messages.NO_TRIAD(step=move.step))
    if move.capture is None:
        raise IllegalMove(messages.MUST_CAPTURE(step=move.step, holes=names(captures)))
    reason = why_spared(position, origin, to, move.capture)
    if captures:
        raise IllegalMove(messages.CAPTURE_ANOTHER(reason=reason, holes=names(captures)))
    raise IllegalMove(messages.CAPTURE_NOTHING(reason=reason, step=move.step))


def why_spared(position: Position, origin: Hole, to: Hole, hole: Hole) -> str:
    """Why a step that makes a Triad cannot capture on `hole`, which is none of its `targets`."""
    marbles = after_step(position, origin, to)
    if hole in marbles[position.turn] or hole == origin:
        return messages.OWN_MARBLE(hole=NAMES[hole])
    owner = position.owner(hole)
    if owner is None:
        return _contents(position, hole)
    if run := protectors(marbles).get(hole):
        return messages.PROTECTED(hole=NAMES[hole], run=run)
    leader = next(colour for colour in position.turn.others if colour is not owner)
    return messages.TAKE_FROM_LEADER(leader=leader, colour=owner)


def _check_drop(position: Position, move: Move, origin: Hole, to: Hole) -> None:
    if position.variant is Variant.STANDARD or move.capture is None:
        if move.drop is not None:
            raise IllegalMove(messages.NO_BLOCKER())
    elif move.drop is None:
        raise IllegalMove(messages.BLOCKER_NEEDED(move=move, example=move._replace(drop=origin)))
    elif move.drop not in drops(position, origin, to, move.capture):
        raise IllegalMove(messages.BLOCKER_NOT_EMPTY(hole=NAMES[move.drop]))

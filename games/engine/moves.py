"""Which moves a position has, and what each does to it."""

from collections.abc import Iterator
from dataclasses import replace

from games.engine.board import COLOURS, NEIGHBOURS, Colour, Hole
from games.engine.notation import PASS, Move
from games.engine.position import FLYING_MARBLES, Position, Variant
from games.engine.triads import completing_holes, new_runs, protectors


def steps(position: Position) -> Iterator[tuple[Hole, Hole]]:
    """Where the marbles of the colour to move can go: next door, or anywhere when flying."""
    empty = position.empty
    anywhere = sorted(empty) if position.is_flying(position.turn) else None
    for origin in sorted(position.marbles[position.turn]):
        for to in anywhere or NEIGHBOURS[origin]:
            if to in empty:
                yield origin, to


def after_step(position: Position, origin: Hole, to: Hole) -> tuple[frozenset[Hole], ...]:
    """Each colour's marbles after a step and before its capture. Ruling: protection is judged then."""
    return tuple(own - {origin} | {to} if origin in own else own for own in position.marbles)


def makes_triad(position: Position, origin: Hole, to: Hole) -> bool:
    return bool(new_runs(position.marbles[position.turn] - {origin}, to))


def targets(position: Position, origin: Hole, to: Hole) -> list[Hole]:
    """The marbles that a step may capture. Ruling: if there are any, it has to take one.

    Ruling (whose): the opponent with the most marbles loses one, on a tie either. If that opponent has
    no vulnerable marble, the other does.
    """
    if not makes_triad(position, origin, to):
        return []
    marbles = after_step(position, origin, to)
    protected = protectors(marbles)
    exposed = {colour: marbles[colour].difference(protected) for colour in position.turn.others}
    most = max((len(marbles[colour]) for colour, holes in exposed.items() if holes), default=0)
    return sorted(hole for colour, holes in exposed.items() if len(marbles[colour]) == most for hole in holes)


def drops(position: Position, origin: Hole, to: Hole, capture: Hole) -> list[Hole]:
    """Ruling (blockers): the captured marble returns on any hole empty after the step and the capture."""
    return sorted(position.empty - {to} | {origin, capture})


def generate(position: Position) -> Iterator[Move]:
    """The legal moves one by one, for callers that need only the first few."""
    if position.is_over:
        return
    if position.is_placing:
        # Ruling: a placement captures nothing.
        yield from (Move(None, hole) for hole in sorted(position.empty))
        return
    promising = completing_holes(position.marbles[position.turn])
    is_stuck = True
    for origin, to in steps(position):
        is_stuck = False
        captures = targets(position, origin, to) if to in promising else ()
        if not captures:
            yield Move(origin, to)
        for capture in captures:
            if position.variant is Variant.BLOCKERS:
                yield from (Move(origin, to, capture, drop) for drop in drops(position, origin, to, capture))
            else:
                yield Move(origin, to, capture)
    if is_stuck:
        # Ruling: a player who has no move passes, and may pass only then.
        yield PASS


def legal_moves(position: Position) -> list[Move]:
    """Every legal move; none when the position is over."""
    return list(generate(position))


def play_unchecked(position: Position, move: Move) -> Position:
    """The position after a move that is known to be legal. For any other move, use `play`."""
    marbles, hands, blockers = list(position.marbles), list(position.hands), position.blockers
    mover, quiet = position.turn, position.quiet + 1
    if move.to is not None:
        marbles[mover] |= {move.to}
        if move.origin is None:
            hands[mover] -= 1
            quiet = 0
        else:
            marbles[mover] -= {move.origin}
    if move.capture is not None:
        quiet = 0
        for victim in mover.others:
            marbles[victim] -= {move.capture}
            # Ruling (out): the last two marbles leave the board.
            if len(marbles[victim]) < FLYING_MARBLES:
                marbles[victim] = frozenset()
    if move.drop is not None:
        blockers |= {move.drop}
    turn = next(colour for colour in (*mover.others, mover) if marbles[colour] or hands[colour])
    return Position(tuple(marbles), blockers, turn, tuple(hands), quiet, position.variant)


def without(position: Position, leaver: Colour) -> Position:
    """Ruling (leaving): the leaver's marbles go, QUIET returns to 0, and the turn moves only if theirs."""
    turn = position.turn
    if turn is leaver:
        turn = next(colour for colour in leaver.others if colour in position.survivors)
    return replace(
        position,
        marbles=tuple(frozenset() if colour is leaver else position.marbles[colour] for colour in COLOURS),
        hands=tuple(0 if colour is leaver else position.hands[colour] for colour in COLOURS),
        turn=turn,
        quiet=0,
    )


def perft(position: Position, depth: int) -> int:
    """The number of move sequences of length `depth`, repetition ignored."""
    if depth == 0:
        return 1
    moves = legal_moves(position)
    if depth == 1:
        return len(moves)
    return sum(perft(play_unchecked(position, move), depth - 1) for move in moves)

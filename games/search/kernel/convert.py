"""Between the engine's values and the kernel's. For Python, not for compiled code."""

from games.engine import COLOURS, Colour, Hole, Move, Position, Variant
from games.search.kernel.board import Board
from games.search.kernel.geometry import BIT_OF, HOLE_OF, NONE, to_mask

__all__ = ["from_board", "from_code", "from_mask", "to_board", "to_code", "to_mask"]


def from_mask(mask: int) -> frozenset[Hole]:
    return frozenset(hole for bit, hole in HOLE_OF.items() if mask >> bit & 1)


def to_board(position: Position, tally: int = 0) -> Board:
    red, yellow, blue = map(to_mask, position.marbles)
    hands = sum(position.hands[colour] << 4 * colour for colour in COLOURS)
    has_drops = int(position.variant is Variant.BLOCKERS)
    blockers = to_mask(position.blockers)
    return Board(red, yellow, blue, blockers, int(position.turn), hands, position.quiet, has_drops, tally)


def from_board(board: Board) -> Position:
    return Position(
        marbles=tuple(map(from_mask, board[:3])),
        blockers=from_mask(board.blockers),
        turn=Colour(board.turn),
        hands=tuple(board.hands >> 4 * colour & 15 for colour in COLOURS),
        quiet=board.quiet,
        variant=Variant.BLOCKERS if board.has_drops else Variant.STANDARD,
    )


def to_code(move: Move) -> int:
    return sum((NONE if hole is None else BIT_OF[hole]) << 6 * part for part, hole in enumerate(move))


def from_code(code: int) -> Move:
    return Move(*(HOLE_OF.get(int(code) >> shift & 63) for shift in (0, 6, 12, 18)))

"""A position as nine integers, and what a move does to it."""

from typing import NamedTuple

from numba import typeof

from games.engine import Ending
from games.engine.position import FLYING_MARBLES
from games.search.kernel.bits import count, mix
from games.search.kernel.compiler import inlined
from games.search.kernel.geometry import ALL, NONE
from games.search.kernel.move import capture_of, drop_of, origin_of, to_of
from games.search.kernel.tally import with_capture

_DRAW_LIMIT, _CAPTURES_LIMIT = Ending.DRAW.quiet_limit, Ending.CAPTURES.quiet_limit


class Board(NamedTuple):
    """Four masks; the colour to move; four bits of `hands` a colour; `has_drops` is 1 with blockers.

    `tally` holds the captures, if the game's ending counts them.
    """

    red: int
    yellow: int
    blue: int
    blockers: int
    turn: int
    hands: int
    quiet: int
    has_drops: int
    tally: int = 0


BOARD = typeof(Board(0, 0, 0, 0, 0, 0, 0, 0))  # type: ignore[no-untyped-call]


@inlined
def marbles_of(board: Board, colour: int) -> int:
    return board.red if colour == 0 else board.yellow if colour == 1 else board.blue


@inlined
def hand_of(board: Board, colour: int) -> int:
    return board.hands >> 4 * colour & 15


@inlined
def following(colour: int) -> int:
    return 0 if colour == 2 else colour + 1


@inlined
def empty_holes(board: Board) -> int:
    return ALL & ~(board.red | board.yellow | board.blue | board.blockers)


@inlined
def is_alive(board: Board, colour: int) -> bool:
    return marbles_of(board, colour) | hand_of(board, colour) != 0


@inlined
def quiet_moves_left(board: Board) -> int:
    return (_CAPTURES_LIMIT if board.tally else _DRAW_LIMIT) - board.quiet


@inlined
def is_over(board: Board) -> bool:
    """Won, or stopped by the quiet limit."""
    # The colour to move is never out.
    second = following(board.turn)
    return quiet_moves_left(board) <= 0 or not (is_alive(board, second) or is_alive(board, following(second)))


@inlined
def key_of(board: Board) -> int:
    """A 63-bit hash of everything but `quiet`."""
    key = mix(board.turn | board.hands << 2 | board.has_drops << 14 | board.tally << 15, 0x243F6A8885A308D3)
    return mix(mix(mix(mix(key, board.red), board.yellow), board.blue), board.blockers)


@inlined
def _less(own: int, taken: int) -> int:
    left = own & ~taken
    return left if count(left) >= FLYING_MARBLES else 0


@inlined
def play(board: Board, move: int) -> Board:
    """The board after a legal move. A capture whose drop is NONE puts down no blocker, in either variant."""
    red, yellow, blue, blockers, turn, hands, quiet, has_drops, tally = board
    # NONE is outside ALL, so a part that the move lacks changes nothing.
    change = (1 << origin_of(move) | 1 << to_of(move)) & ALL
    red ^= change if turn == 0 else 0
    yellow ^= change if turn == 1 else 0
    blue ^= change if turn == 2 else 0
    quiet += 1
    if hand_of(board, turn):
        hands -= 1 << 4 * turn
        quiet = 0
    if capture_of(move) != NONE:
        taken = 1 << capture_of(move)
        red, yellow, blue = _less(red, taken), _less(yellow, taken), _less(blue, taken)
        blockers |= 1 << drop_of(move) & ALL
        quiet, tally = 0, with_capture(tally, turn)
    moved = Board(red, yellow, blue, blockers, turn, hands, quiet, has_drops, tally)
    turn = following(turn)
    while not is_alive(moved, turn):
        turn = following(turn)
    return Board(red, yellow, blue, blockers, turn, hands, quiet, has_drops, tally)

"""The rules again, as compiled bitboard code. A differential test holds them to `games.engine`.

Every value is an int64, and none is negative. A set of holes is a mask. A hole's bit is not its number
in the engine: `BIT_OF` and `HOLE_OF` translate. A `Board` is a value, so there is no move to undo.
A move is four bit numbers in one integer, with `NONE` for a part that it lacks.

All but the conversions can be called from compiled code:

    @compiled(int64(BOARD, int64, MOVES, int64))
    def leaves(board, depth, moves, start):
        if depth == 0:
            return 1
        end = generate(board, moves, start)
        total = 0
        for at in range(start, end):
            total += leaves(play(board, moves[at]), depth - 1, moves, end)
        return total

    leaves(to_board(position), 3, move_stack(3), 0)
"""

from games.search.kernel.bits import count, lowest, mix
from games.search.kernel.board import (
    BOARD,
    Board,
    empty_holes,
    hand_of,
    is_alive,
    is_over,
    key_of,
    marbles_of,
    play,
    quiet_moves_left,
)
from games.search.kernel.compiler import compiled, inlined
from games.search.kernel.convert import from_board, from_code, from_mask, to_board, to_code, to_mask
from games.search.kernel.geometry import ALL, BIT_OF, HOLE_OF, NEAR, NONE
from games.search.kernel.move import PASS_CODE, capture_of, drop_of, move_code, origin_of, to_of
from games.search.kernel.moves import (
    MAX_MOVES,
    MOVES,
    capturing_origins,
    count_moves,
    generate,
    move_stack,
    reach,
    targets,
)
from games.search.kernel.patterns import around, completing_holes, protected, triad_holes
from games.search.kernel.tally import captures_of, leaders, merit_of, to_tally

__all__ = [
    "ALL", "BIT_OF", "BOARD", "HOLE_OF", "MAX_MOVES", "MOVES", "NEAR", "NONE", "PASS_CODE", "Board", "around",
    "capture_of", "captures_of", "capturing_origins", "compiled", "completing_holes", "count", "count_moves",
    "drop_of", "empty_holes", "from_board", "from_code", "from_mask", "generate", "hand_of", "inlined",
    "is_alive", "is_over", "key_of", "leaders", "lowest", "marbles_of", "merit_of", "mix", "move_code",
    "move_stack", "origin_of", "play", "protected", "quiet_moves_left", "reach", "targets", "to_board",
    "to_code", "to_mask", "to_of", "to_tally", "triad_holes",
]  # fmt: skip

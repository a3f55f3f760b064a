"""The moves that the search tries below the root, and its first guess at their order."""

from numba import int64

from games.search.kernel import (
    BOARD,
    NONE,
    Board,
    around,
    capture_of,
    compiled,
    completing_holes,
    empty_holes,
    generate,
    inlined,
    lowest,
    marbles_of,
    move_code,
    origin_of,
    to_of,
)
from games.search.tree.features import threats
from games.search.tree.workspace import WORK, Work

# A candidate is a move with its rank above it, so the best candidate is the greatest.
MOVE_BITS = 24
MOVE_MASK = (1 << MOVE_BITS) - 1
_MOST_DROPS = 3
_CAPTURE_RANK, _KILLER_RANK, _HINT_RANK = 1 << 32, 1 << 31, 1 << 36


@inlined
def _narrowed(holes: int, preferred: int) -> int:
    return holes & preferred if holes & preferred else holes


@inlined
def _useful_drops(board: Board, move: int, threatened: int) -> int:
    """The holes on which a blocker stops a threat; failing that, one where it is in an opponent's way."""
    step, victim = 1 << origin_of(move) | 1 << to_of(move), 1 << capture_of(move)
    own, free = marbles_of(board, board.turn) ^ step, empty_holes(board) ^ step ^ victim
    one = marbles_of(board, (board.turn + 1) % 3) & ~victim
    other = marbles_of(board, (board.turn + 2) % 3) & ~victim
    wanted = completing_holes(one) & (around(one) | threatened)
    wanted |= completing_holes(other) & (around(other) | threatened)
    urgent = free & wanted & (threatened | step | victim)
    if urgent:
        return urgent
    holes = _narrowed(_narrowed(free, ~completing_holes(own)), wanted)
    holes = _narrowed(_narrowed(holes, around(one | other)), ~around(own))
    return holes & -holes


@inlined
def _threatened(board: Board) -> int:
    empty, holes = empty_holes(board), 0
    for later in range(1, 3):
        theirs = marbles_of(board, (board.turn + later) % 3)
        holes |= threats(theirs, empty, completing_holes(theirs) & empty)[0]
    return holes


@compiled(int64(WORK, BOARD, int64, int64, int64))
def list_candidates(work: Work, board: Board, ply: int, hint: int, captures_only: int) -> int:
    """Fill `work.candidates[ply]`, and return their number. `hint` ranks first if it is among them."""
    red, yellow, blue, blockers, turn, hands, quiet, has_drops, tally = board
    end = generate(Board(red, yellow, blue, blockers, turn, hands, quiet, 0, tally), work.plain_moves[:], 0)
    size, threatened = 0, -1
    for at in range(end):
        move = work.plain_moves[at]
        rank, drops = int(work.step_history[turn, move & 0xFFF]), 1 << NONE
        if capture_of(move) != NONE:
            rank += _CAPTURE_RANK + work.capture_history[turn, capture_of(move)]
            if has_drops:
                threatened = _threatened(board) if threatened < 0 else threatened
                drops = _useful_drops(board, move, threatened)
        elif captures_only:
            continue
        for _ in range(_MOST_DROPS):
            whole = move_code(origin_of(move), to_of(move), capture_of(move), lowest(drops))
            bonus = _HINT_RANK if whole == hint else _KILLER_RANK if whole == work.killers[ply] else 0
            work.candidates[ply, size] = rank + bonus << MOVE_BITS | whole
            size += 1
            drops ^= 1 << lowest(drops)
            if not drops:
                break
    return size


@inlined
def take_best(work: Work, ply: int, start: int, size: int) -> int:
    """Swap the best of the candidates from `start` on to that place, and return its move."""
    best, best_at = work.candidates[ply, start], start
    for at in range(start + 1, size):
        if work.candidates[ply, at] > best:
            best, best_at = work.candidates[ply, at], at
    work.candidates[ply, best_at] = work.candidates[ply, start]
    work.candidates[ply, start] = best
    return int(best & MOVE_MASK)


@inlined
def note_cutoff(work: Work, turn: int, ply: int, move: int, depth: int) -> None:
    """Note that a move refuted the line before it."""
    work.killers[ply] = move
    work.step_history[turn, move & 0xFFF] += depth * depth
    work.capture_history[turn, capture_of(move)] += depth * depth

"""The compiled proof search: the solver needs one move that works, and it has to survive every reply.

Nothing is pruned that could change a verdict. `needed` and `within` are the captures and the solver's
moves that are left.
"""

import numpy as np
from numba import from_dtype, int64
from numpy.typing import NDArray

from games.engine.position import FLYING_MARBLES
from games.search.kernel import (
    ALL,
    BOARD,
    MOVES,
    NONE,
    PASS_CODE,
    Board,
    capture_of,
    capturing_origins,
    compiled,
    completing_holes,
    count,
    empty_holes,
    generate,
    hand_of,
    inlined,
    key_of,
    lowest,
    marbles_of,
    mix,
    play,
    reach,
    targets,
    to_of,
    triad_holes,
)
from games.search.kernel.board import following
from games.search.prover.goal import MAX_WITHIN, GoalKind

CAPTURE, DEFEND, ELIMINATE, WIN = range(len(GoalKind))
NO, YES, UNDECIDED = 0, 1, -1
NO_REPLY = 0
STEP_BITS = 0xFFF
TABLE_SIZE = 1 << 18

LAYOUT = np.dtype(
    [
        *((name, np.int64) for name in ("me", "kind", "nodes", "max_nodes", "first", "second", "length")),
        # By moves left, colour and step: when that step last decided a position.
        ("merit", np.int64, ((MAX_WITHIN + 1) * 3 * (STEP_BITS + 1),)),
        # A position's key, with its verdict in the lowest bit.
        ("table", np.int64, (TABLE_SIZE,)),
    ],
    align=True,
)
_WORK = from_dtype(LAYOUT)

# Where a position has a deciding move, it is nearly always among the few that are tried first.
_SORTED = 4
# A defence is as poor as any other once it leaves the solver this many correct steps.
_MANY_STEPS = 4
_RANK_SHIFT = PASS_CODE.bit_length()


@compiled(int64(BOARD, int64, int64, int64))
def strikes(board: Board, colour: int, victims: int, is_one_enough: int) -> int:
    """The holes on which `colour`, if it were to move, could capture one of `victims`."""
    if hand_of(board, colour):
        return 0
    own, empty = marbles_of(board, colour), empty_holes(board)
    board = Board(board.red, board.yellow, board.blue, board.blockers, colour, 0, 0, 0, 0)
    found, origins = 0, capturing_origins(own, empty)
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        making = reach(own, origin, empty) & triad_holes(own ^ 1 << origin)
        while making:
            to = lowest(making)
            making &= making - 1
            if targets(board, origin, to) & victims:
                found |= 1 << to
                if is_one_enough:
                    return found
    return found


@inlined
def _code(moves: NDArray[np.int32], at: int) -> int:
    """A move, widened: a recursive call with other types than its signature's cannot be cached."""
    return int(moves[at]) & PASS_CODE


@inlined
def _triad_landings(own: int, empty: int) -> int:
    found, origins = 0, capturing_origins(own, empty)
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        found |= reach(own, origin, empty) & triad_holes(own ^ 1 << origin)
    return found


@inlined
def _only_spoilers(moves: NDArray[np.int32], start: int, end: int, landings: int) -> int:
    """Keep the moves that capture, or fill the only one of `landings`. Returns where they end."""
    for at in range(start, end):
        if capture_of(moves[at]) != NONE or landings == 1 << to_of(moves[at]):
            moves[start] = moves[at]
            start += 1
    return start


@inlined
def _lives(board: Board, colour: int) -> int:
    """How many captures put a colour out."""
    return max(count(marbles_of(board, colour)) + hand_of(board, colour) - FLYING_MARBLES + 1, 0)


@compiled(int64(_WORK, MOVES, int64, BOARD, int64, int64, int64))
def keeps(
    work: np.void, moves: NDArray[np.int32], start: int, before: Board, move: int, needed: int, within: int
) -> int:
    """Whether the goal is forced after anybody's `move`. UNDECIDED when the nodes have run out."""
    me, kind, board = work["me"], work["kind"], play(before, move)
    work["nodes"] += 1
    second, mine = following(me), marbles_of(board, me)
    third = following(second)
    one, other = _lives(board, second), _lives(board, third)
    if before.turn == me:
        within -= 1
        if capture_of(move) != NONE:
            needed -= kind == CAPTURE
            knocks_out = one == 0 or other == 0
            if one + other == 0 or (kind == CAPTURE and needed == 0):
                return YES
            if kind == ELIMINATE and knocks_out and _lives(before, second) and _lives(before, third):
                return YES
    elif mine != marbles_of(before, me) and (kind <= DEFEND or mine == 0):
        return NO

    is_mine, is_duel = board.turn == me, one == 0 or other == 0
    if kind != DEFEND:
        if within == 0:
            return NO
        # Opponents may be forced to capture from each other, each once a round.
        help_each = 0 if is_duel else within - is_mine
        can_win = one + other <= within + 2 * help_each
        if kind == ELIMINATE and not is_duel:
            if min(one, other) > within + help_each:
                return NO
        elif not can_win and (kind != CAPTURE or needed > within):
            return NO
        if is_mine and within == 1:
            victims = ALL
            if kind == ELIMINATE:
                victims = marbles_of(board, second) * (one == 1) | marbles_of(board, third) * (other == 1)
            return YES if strikes(board, me, victims, 1) else NO
    if not is_mine and kind <= DEFEND and strikes(board, board.turn, mine, 1):
        return NO
    if within == 0 and (is_mine or is_duel or board.turn == third):
        return YES

    # The last reply before a capture. While the other opponent has a marble that is in no Triad, that
    # capture fails only if the reply fills every hole for it, or captures too.
    landings = 0
    if kind == CAPTURE and within == 1 and needed == 1 and board.turn == third and board.hands == 0:
        bystander = marbles_of(board, second)
        if bystander & ~completing_holes(bystander):
            landings = _triad_landings(mine, empty_holes(board))
            if count(landings) > 1 and not _triad_landings(marbles_of(board, third), empty_holes(board)):
                return YES

    if work["nodes"] > work["max_nodes"]:
        return UNDECIDED
    key = mix(key_of(board), me | kind << 2 | within << 4 | needed << 8) | 1
    slot = key >> 1 & TABLE_SIZE - 1
    if work["table"][slot] | 1 == key:
        return int(work["table"][slot] & 1)

    end = generate(board, moves, start)
    merits = (within * 3 + board.turn) * (STEP_BITS + 1)
    prey = ALL if is_mine else mine
    verdict = NO if is_mine else YES
    hot = completing_holes(marbles_of(board, second) if is_mine else mine)
    if landings:
        end = _only_spoilers(moves, start, end, landings)
    for at in range(start, end):
        if at < start + _SORTED:
            best, most = at, -1
            for rival in range(at, end):
                code = moves[rival]
                merit = 2 * work["merit"][merits + (code & STEP_BITS)] + (hot >> to_of(code) & 1)
                merit |= (prey >> capture_of(code) & 1) << 60
                if merit > most:
                    best, most = rival, merit
            moves[at], moves[best] = moves[best], moves[at]
        found = keeps(work, moves, end, board, _code(moves, at), needed, within)
        if found == UNDECIDED:
            return UNDECIDED
        if found != verdict:
            work["merit"][merits + (moves[at] & STEP_BITS)] = work["nodes"]
            verdict = found
            break
    work["table"][slot] = key - 1 + verdict
    return verdict


@compiled(int64(_WORK, MOVES, int64, BOARD, int64, int64, int64))
def correct_steps(
    work: np.void, moves: NDArray[np.int32], start: int, board: Board, needed: int, within: int, most: int
) -> int:
    """How many of the solver's steps keep the goal forced with one capture or another, up to `most`."""
    end = generate(board, moves, start)
    found, last = 0, -1
    for at in range(start, end):
        step = moves[at] & STEP_BITS
        if step != last and keeps(work, moves, end, board, _code(moves, at), needed, within) == YES:
            found, last = found + 1, step
            if found == most:
                break
    return found


@compiled(int64(MOVES, int64, BOARD, int64))
def _natural_order(moves: NDArray[np.int32], start: int, board: Board, me: int) -> int:
    """Write an opponent's moves, the ones that a player would think of first. Returns where they end.

    The order depends on the position alone, so the replies that are chosen never vary.
    """
    end = generate(board, moves, start)
    mine, own = marbles_of(board, me), marbles_of(board, board.turn)
    threatened, building = strikes(board, me, ALL, 0), completing_holes(own)
    for at in range(start, end):
        code = moves[at]
        rank = 8 * (mine >> capture_of(code) & 1) + 4 * (threatened >> to_of(code) & 1)
        rank += 2 * (capture_of(code) != NONE) + (building >> to_of(code) & 1)
        moves[end + at - start] = code | rank << _RANK_SHIFT
    size, place = end - start, start
    for rank in range(15, -1, -1):
        for at in range(end, end + size):
            if moves[at] >> _RANK_SHIFT == rank:
                moves[place] = moves[at] & PASS_CODE
                place += 1
    return end


@compiled(int64(_WORK, MOVES, BOARD, int64, int64, int64))
def choose_replies(
    work: np.void, moves: NDArray[np.int32], board: Board, needed: int, within: int, is_forced: int
) -> int:
    """Put the opponents' moves in `first` and `second`, and the moves that the solver then needs in `length`.

    Against a forced goal, they make it take longest, and then leave the fewest correct steps.
    """
    me, kind = work["me"], work["kind"]
    least = 1 << 30
    middle = _natural_order(moves, 0, board, me)
    for one in range(middle):
        first = _code(moves, one)
        if not is_forced and keeps(work, moves, middle, board, first, needed, within) == YES:
            continue
        between = play(board, first)
        is_lost = kind <= DEFEND and marbles_of(between, me) != marbles_of(board, me)
        moves[middle], end = NO_REPLY, middle + 1
        if between.turn != me and _lives(between, me):
            end = _natural_order(moves, middle, between, me)
        for two in range(middle, end):
            second, ease, length = _code(moves, two), 0, 0
            if not is_forced:
                if second != NO_REPLY and not is_lost:
                    is_lost = keeps(work, moves, end, between, second, needed, within) != YES
                    if not is_lost:
                        continue
            elif within:
                after = between if second == NO_REPLY else play(between, second)
                length = within if kind == DEFEND else 1
                while length < within and not correct_steps(work, moves, end, after, needed, length, 1):
                    length += 1
                ease = (within - length) * _MANY_STEPS
                if ease < least:
                    most = min(least - ease + 1, _MANY_STEPS)
                    ease += correct_steps(work, moves, end, after, needed, length, most) - 1
            if ease < least:
                least, work["first"], work["second"], work["length"] = ease, first, second, length
            if least <= 0 or work["nodes"] > work["max_nodes"]:
                return least
    return least

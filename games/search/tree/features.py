"""What the evaluation sees of a board: counts that are the same for every colour and every rotation."""

from games.engine import HOLES
from games.engine.board import POINTS
from games.engine.position import FLYING_MARBLES
from games.search.kernel import (
    NEAR,
    Board,
    around,
    captures_of,
    completing_holes,
    count,
    empty_holes,
    hand_of,
    inlined,
    lowest,
    marbles_of,
    merit_of,
    protected,
    quiet_moves_left,
    to_mask,
    triad_holes,
)
from games.search.kernel.lanes import Lanes, in_any_direction
from games.search.tree.workspace import PHASES_AN_ENDING, Work

PER_PLAYER = 22
_FIRST_OF_TALLY = 3 * PER_PLAYER + 6
EDGE = to_mask(hole for hole in HOLES if min(POINTS[hole]) == 0)
_CENTRE = to_mask(hole for hole in HOLES if max(POINTS[hole]) <= 4 and min(POINTS[hole]) > 0)


@in_any_direction
def joining(own: Lanes, free: Lanes) -> Lanes:
    """The holes that lie in a Triad with one of `own` and one of `free`."""
    pairs = (own & free.before) | (free & own.before)
    return pairs.before | pairs.after.after | (own.before & free.after) | (free.before & own.after)


@inlined
def threats(own: int, empty: int, promising: int) -> tuple[int, int, int]:
    """Where one move makes a Triad, the marbles that can make it, and where stepping back makes another."""
    is_flying = count(own) == FLYING_MARBLES
    holes = movers = swings = 0
    origins = own if is_flying and promising else own & around(promising)
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        landings = triad_holes(own ^ 1 << origin)
        making = landings & (empty if is_flying else empty & NEAR[origin])
        holes |= making
        movers |= 1 << origin if making else 0
        swings |= making if landings >> origin & 1 else 0
    return holes, movers, swings


@inlined
def _describe(work: Work, at: int, own: int, hand: int, others: int, empty: int, safe: int, foes: int) -> int:
    """Fill in one player's inputs, and return the holes where they threaten. `foes` are next to `others`."""
    inputs = work.inputs
    if not own | hand:
        for offset in range(PER_PLAYER):
            inputs[at + offset] = 0
        return 0
    material, beside, completing = count(own) + hand, around(own), completing_holes(own)
    promising, room = completing & empty, beside & empty
    holes, movers, swings = threats(own, empty, promising)
    pairing = joining(own, room) & room
    inputs[at] = material - 6
    inputs[at + 1] = 2 * (material == FLYING_MARBLES)
    inputs[at + 2] = 2 * (material == FLYING_MARBLES + 1)
    inputs[at + 3] = 2 * (holes != 0)
    inputs[at + 4] = count(holes)
    inputs[at + 5] = count(holes & ~foes)
    inputs[at + 6] = count(movers)
    inputs[at + 7] = count(movers & safe)
    inputs[at + 8] = count(swings)
    inputs[at + 9] = count(promising)
    inputs[at + 10] = count(promising & around(room) & ~holes)
    inputs[at + 11] = count(completing & others)
    inputs[at + 12] = count(own & safe)
    inputs[at + 13] = 2 * (own & ~safe == 0)
    inputs[at + 14] = count(own & completing & around(empty))
    inputs[at + 15] = count(own & completing & ~foes)
    inputs[at + 16] = count(room)
    inputs[at + 17] = count(pairing)
    inputs[at + 18] = count(own & beside)
    inputs[at + 19] = count(own & _CENTRE) - count(own & EDGE)
    inputs[at + 20] = count(room & ~foes)
    return holes


@inlined
def order_of_play(board: Board) -> tuple[int, int, int]:
    """The colour to move, the next one to move, and the third, who may be out."""
    second, third = (board.turn + 1) % 3, (board.turn + 2) % 3
    if marbles_of(board, second) | hand_of(board, second):
        return board.turn, second, third
    return board.turn, third, second


@inlined
def _describe_tally(work: Work, board: Board, order: tuple[int, int, int]) -> None:
    """Each player's lead in captures over the best of the rest. Where they do not count, these are all 0."""
    tally, inputs = board.tally, work.inputs
    for colour in range(3):
        if not marbles_of(board, colour):
            tally &= ~(255 << 8 * colour)
    for place in range(3):
        colour, at = order[place], _FIRST_OF_TALLY + 4 * place
        one, other = order[(place + 1) % 3], order[(place + 2) % 3]
        lead = captures_of(tally, colour) - max(captures_of(tally, one), captures_of(tally, other))
        is_first = merit_of(tally, colour) > max(merit_of(tally, one), merit_of(tally, other))
        inputs[at] = max(-6, min(6, lead))
        inputs[at + 1] = 2 * is_first
        # The next capture would take the lead, since it is also the latest.
        inputs[at + 2] = 2 * (tally != 0 and not is_first and lead >= -1)
        inputs[at + 3] = max(-1, min(1, merit_of(tally, colour) - merit_of(tally, one)))


@inlined
def fill_inputs(work: Work, board: Board) -> int:
    """Describe the players in their order of play, then the game. Returns the phase."""
    order, inputs = order_of_play(board), work.inputs
    empty, marbles = empty_holes(board), board.red | board.yellow | board.blue
    safe = protected(board.red, board.yellow, board.blue)
    first = second = third = 0
    for place in range(3):
        own, hand = marbles_of(board, order[place]), hand_of(board, order[place])
        others = marbles ^ own
        holes = _describe(work, place * PER_PLAYER, own, hand, others, empty, safe, around(others))
        first, second, third = second, third, holes
    inputs[PER_PLAYER - 1] = count(first & (second | third))
    inputs[2 * PER_PLAYER - 1] = count(second & around(marbles_of(board, board.turn)))
    inputs[3 * PER_PLAYER - 1] = count(third & around(marbles_of(board, order[1])))
    _describe_tally(work, board, order)
    phase = PHASES_AN_ENDING if board.tally else 0
    at, hand = 3 * PER_PLAYER, hand_of(board, board.turn)
    inputs[at] = hand if hand else 4 * board.quiet / (board.quiet + quiet_moves_left(board))
    inputs[at + 1] = 2 * board.has_drops
    if hand:
        # The last to place can block last, and the first to place moves first.
        inputs[at + 2] = 2 * (board.turn == 0)
        inputs[at + 3] = 2 * (board.turn == 2)
        inputs[at + 4] = 2 * (hand == 1)
        inputs[at + 5] = 2 * (hand == 2)
        return phase
    # Captures fall on the opponent with more marbles, so it matters who is ahead of whom.
    mine, next_up = count(marbles_of(board, order[0])), count(marbles_of(board, order[1]))
    last = count(marbles_of(board, order[2]))
    inputs[at + 2] = count(board.blockers)
    inputs[at + 3] = max(-1, min(1, mine - next_up))
    inputs[at + 4] = max(-1, min(1, mine - last))
    inputs[at + 5] = max(-1, min(1, next_up - last))
    return phase + (3 if not last else 2 if min(mine, next_up, last) == FLYING_MARBLES else 1)

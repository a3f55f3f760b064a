"""How near a game is to stopping by repetition."""

from collections.abc import Iterator

from games.engine.history import REPETITIONS, History
from games.engine.notation import Move


def repeats(history: History) -> int:
    """How often the position has occurred before."""
    now = history.position
    return sum(then.turn is now.turn and then.marbles == now.marbles for then in history.earlier)


def repeating_moves(history: History) -> Iterator[Move]:
    """Those that bring a position about for the last time that it may occur."""
    for move in history.legal_moves if history.earlier else ():
        if move.capture is None and repeats(history.after(move)) + 1 >= REPETITIONS:
            yield move

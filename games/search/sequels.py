"""How play may go on after a move: the line that shows what the move is for, or what is wrong with it."""

from dataclasses import replace

from games.engine import COLOURS, History, Move
from games.search import kernel
from games.search.searcher import Limits, Root, Searcher

# The move itself, and play until its player has moved twice more.
LINE_PLIES = 2 * len(COLOURS) + 1


def root_of(history: History) -> Root:
    """A bot shuns stepping to and fro, but that is no mistake in itself."""
    return replace(Root.from_history(history), stances=())


def line_after(searcher: Searcher, history: History, move: Move, nodes: int) -> list[str]:
    """`move`, and then each player's best, searched with `nodes` each."""
    line, history = [move], history.after(move)
    while len(line) < LINE_PLIES and not history.result:
        line.append(kernel.from_code(searcher.search(root_of(history), Limits(nodes)).code))
        history = history.after(line[-1])
    return [str(each) for each in line]

"""Quick games between searches, played on the kernel's boards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from games.engine import COLOURS, Ending, Position, Variant
from games.engine.history import REPETITIONS
from games.search import kernel
from games.search.kernel import Board
from games.search.searcher import Root, Searcher
from games.search.tree.transpositions import board_key

Player = Callable[[Root], int]


@dataclass(frozen=True)
class PlayedGame:
    """Every board, the last one too, and each colour's share of the point."""

    boards: list[Board]
    shares: list[float]


def random_opening(
    variant: Variant, plies: int, searcher: Searcher, rng: np.random.Generator, ending: Ending = Ending.DRAW
) -> Board:
    board = kernel.to_board(Position.start(variant), kernel.to_tally(ending, ()))
    for _ in range(plies):
        board = kernel.play(board, int(rng.choice(searcher.moves(board))))
    return board


def play_game(board: Board, players: Sequence[Player]) -> PlayedGame:
    boards, earlier = [board], list[int]()
    while not kernel.is_over(board):
        key = board_key(board)
        if earlier.count(key) + 1 >= REPETITIONS:
            break
        stances = [then[board.turn] for then in boards[-1 - len(earlier) : -1] if then.turn == board.turn]
        board = kernel.play(board, players[board.turn](Root(board, earlier, stances=stances)))
        earlier = [*earlier, key] if board.quiet else []
        boards.append(board)
    first = kernel.leaders(board.tally, sum(1 << colour for colour in COLOURS if board[colour]))
    return PlayedGame(boards, [(first >> colour & 1) / first.bit_count() for colour in COLOURS])

"""Quick games between searches, played on the kernel's boards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from games.engine import COLOURS, Position, Variant
from games.engine.history import REPETITIONS
from games.search import kernel
from games.search.kernel import Board
from games.search.searcher import Root, Searcher

Player = Callable[[Root], int]


@dataclass(frozen=True)
class Game:
    """Every board, the last one too, and each colour's share of the point."""

    boards: list[Board]
    shares: list[float]


def random_opening(variant: Variant, plies: int, searcher: Searcher, rng: np.random.Generator) -> Board:
    board = kernel.to_board(Position.start(variant))
    for _ in range(plies):
        board = kernel.play(board, int(rng.choice(searcher.moves(board))))
    return board


def play_game(board: Board, players: Sequence[Player]) -> Game:
    boards, earlier = [board], list[int]()
    while not kernel.is_over(board):
        key = kernel.key_of(board)
        if earlier.count(key) + 1 >= REPETITIONS:
            break
        board = kernel.play(board, players[board.turn](Root(board, earlier)))
        earlier = [*earlier, key] if board.quiet else []
        boards.append(board)
    alive = [bool(board[colour]) for colour in COLOURS]
    return Game(boards, [is_alive / sum(alive) for is_alive in alive])

"""A move for a bot's seat, or the best move for a hint. The search is loaded when it is first needed."""

import importlib
from dataclasses import dataclass
from random import Random

from games.engine import History, IllegalMove, Move, legal_moves, messages
from games.engine.beginner import beginner_move
from games.search.endgame import is_duel
from games.search.levels import LEVELS

DEFAULT_NODES = 1_000_000
_LINE_NODES = 30_000
# The first two marbles are placed quickly and with some noise, so that games differ at every level.
_OPENING_NODES, _OPENING_NOISE = 200_000, 2
_OPENING_HAND = 8
# Placements differ less in score than steps do, and the full noise would make them random.
_PLACING_CALM = 4


@dataclass(frozen=True)
class Advice:
    """`score` is for the colour to move.

    It is the log-odds of that player's share of the point, in hundredths: -69 is a third, 0 a half.
    Beyond 20,000 either way, the search has seen the player win or go out.
    """

    move: Move
    depth: int
    score: int
    nodes: int


def warm_up() -> None:
    """Compile the search, or load it from the cache, so that the first move need not wait for that."""
    importlib.import_module("games.search.searcher").Searcher()


def choose_move(history: History, level: int, rng: Random) -> Move:
    """Raises IllegalMove if the game is over, and ValueError if there is no such level."""
    if level not in LEVELS:
        raise ValueError(f"there is no level {level}: they run from {min(LEVELS)} to {max(LEVELS)}")
    _require_running(history)
    position, settings = history.position, LEVELS[level]
    if not settings.nodes or (is_duel(position) and rng.random() < settings.duel_slips):
        return beginner_move(history, rng)
    if len(moves := legal_moves(position)) == 1:
        return moves[0]
    nodes, noise = settings.nodes, settings.noise / (_PLACING_CALM if position.is_placing else 1)
    if position.hands[position.turn] >= _OPENING_HAND:
        nodes, noise = min(nodes, _OPENING_NODES), max(noise, _OPENING_NOISE)
    return _search(history, nodes, None, noise, rng.getrandbits(64), settings.knows_duels).move


def best_move(history: History, *, nodes: int | None = None, seconds: float | None = None) -> Advice:
    """Search at full strength, for the game's ending, until either limit; without one, for `DEFAULT_NODES`.

    It ends sooner when it knows the result. Raises IllegalMove if the game is over.
    """
    _require_running(history)
    return _search(
        history, DEFAULT_NODES if nodes is None and seconds is None else nodes, seconds, 0, 0, True
    )


def best_line(history: History, move: Move) -> list[str]:
    """`move`, and the best play found for two rounds after it. Raises IllegalMove."""
    from games.search.searcher import Searcher
    from games.search.sequels import line_after

    return line_after(Searcher(contempt=0), history, move, _LINE_NODES)


def _require_running(history: History) -> None:
    if history.result:
        raise IllegalMove(messages.GAME_OVER())


def _search(
    history: History, nodes: int | None, seconds: float | None, noise: float, seed: int, knows_duels: bool
) -> Advice:
    from numpy.random import default_rng

    from games.search.kernel import from_code
    from games.search.searcher import Limits, Root, Searcher

    root, limits = Root.from_history(history), Limits(nodes, seconds)
    found = Searcher(knows_duels=knows_duels).search(root, limits, noise=noise, rng=default_rng(seed))
    return Advice(from_code(found.code), found.depth, found.score, found.nodes)

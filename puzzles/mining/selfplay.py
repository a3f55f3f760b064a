"""Games between the quicker bots, as a source of positions."""

from collections.abc import Iterator
from functools import cache
from random import Random

from games.engine import COLOURS, History, Position, Variant
from games.search.bot import choose_move
from games.search.prover.proof import Prover
from puzzles.mining.finder import find_in_game
from puzzles.proved import Proved

# Mixed levels make the mistakes that puzzles punish, and games that end in a win.
_LEVELS = (2, 2, 3, 3, 4)
_BLOCKERS_SHARE = 0.2
# A game that has gone so long without a capture has little more to offer.
_MOST_QUIET = 24


def positions(seed: int) -> Iterator[Position]:
    rng = Random(seed)
    variant = Variant.BLOCKERS if rng.random() < _BLOCKERS_SHARE else Variant.STANDARD
    levels = [rng.choice(_LEVELS) for _ in COLOURS]
    history = History.from_position(Position.start(variant))
    while not history.result and history.position.quiet < _MOST_QUIET:
        yield history.position
        history = history.after(choose_move(history, levels[history.position.turn], rng))


@cache
def _prover() -> Prover:
    return Prover()


def mine_game(seed: int) -> list[Proved]:
    return list(find_in_game(_prover(), positions(seed)))

"""Finished games of every kind, made quickly."""

from games.engine import Reason, Result
from games.play.game import endings
from games.play.game.locked_game import lock_game
from tests.support.games import Match


def finished(*seats, ranks=(1, 2, 3), moves=(), **options):
    """A game that ends with these ranks, by colour, after the moves."""
    match = Match(*seats, **options)
    if moves:
        match.play(*moves)
    with lock_game(match.id) as locked:
        endings.finish(locked, Result(Reason.QUIET, ranks))
    return match


def ids(games):
    return [game["id"] for game in games]

"""The staff's remedy for a rated game that was not played fairly."""

from games.play.game.locked_game import lock_game
from games.players import ratings


def annul_rating(*, game_id: str) -> bool:
    """Make a rated game unrated, running or finished. False if it was not rated."""
    with lock_game(game_id) as locked:
        was_rated, locked.game.rated = locked.game.rated, False
        ratings.annul_result(game_id=game_id)
        for seat in locked.seats:
            seat.rating_change = None
    return was_rated

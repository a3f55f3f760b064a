"""The staff's remedy for a rated game that was not played fairly."""

from games.play.game.locked_game import locked_table
from games.players import ratings


def annul_rating(*, game_id: str) -> bool:
    """Make a rated game unrated, running or finished. False if it was not rated."""
    with locked_table(game_id) as table:
        was_rated, table.game.rated = table.game.rated, False
        ratings.annul_result(game_id=game_id)
        for seat in table.seats:
            seat.rating_change = None
    return was_rated

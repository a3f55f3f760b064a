from collections.abc import Sequence

from games.play.events import Event
from games.play.models import Game, Seat


def announce(game: Game, seats: Sequence[Seat], events: Sequence[Event]) -> None:
    """Write the notices for `events`, inside the transaction that has just saved `game`."""

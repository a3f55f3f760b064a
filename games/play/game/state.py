"""A game with its seats and its position, as read at one moment."""

from functools import cached_property

from django.utils import timezone

from games.engine import Position
from games.play.models import Game, Seat
from games.play.problems import GameNotActive
from games.play.selectors import no_such_game
from games.players.models import Player
from games.service import heartbeat
from games.service.models import Heartbeat
from games.service.problems import Forbidden
from games.text.refusals import games as refusals


class GameState:
    """For reading. To change a game, get a `LockedGame` from `lock_game`."""

    def __init__(self, game: Game, seats: list[Seat] | None = None) -> None:
        self.game, self.seats, self.now = game, seats or list(game.seats.all()), timezone.now()
        self.history = game.present()

    @cached_property
    def heart(self) -> Heartbeat:
        return heartbeat.current()

    @property
    def position(self) -> Position:
        return self.history.position

    @property
    def mover(self) -> Seat:
        return self.seats[self.position.turn]

    @property
    def people(self) -> list[Player]:
        """Everyone with a seat, whether or not they are still in."""
        return [seat.player for seat in self.seats if seat.player]

    @property
    def contenders(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.status == Seat.Status.PLAYING]

    def others(self, seat: Seat) -> list[Seat]:
        """The opponents who are still in."""
        return [other for other in self.contenders if other is not seat]

    def find_seat(self, player: Player) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player.pk), None)

    def seat_of(self, player: Player) -> Seat:
        """Raises Forbidden, or NotFound if the game is private."""
        if seat := self.find_seat(player):
            return seat
        raise no_such_game() if self.game.private else Forbidden(refusals.NO_SEAT)

    def contender(self, player: Player) -> Seat:
        """The seat of a player who is still in a running game. Raises as `seat_of`, or GameNotActive."""
        seat = self.seat_of(player)
        self.require_active()
        if seat.status != Seat.Status.PLAYING:
            raise GameNotActive(refusals.OUT)
        return seat

    def require_active(self) -> None:
        if self.game.status == Game.Status.WAITING:
            raise GameNotActive(refusals.NOT_BEGUN)
        if self.game.is_over:
            raise GameNotActive(refusals.IS_OVER[self.game.status])

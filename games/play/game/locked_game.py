"""A game under its lock. Every change to a game is made to a `Table`, which writes it in one transaction."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from django.db import models, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.engine import History, Position
from games.play.events import Event, Happening
from games.play.models import Game, Move, Seat
from games.play.notices.announce import announce
from games.play.problems import GameNotActive
from games.play.selectors import no_such_game, with_seats
from games.players import ratings
from games.players.models import Player
from games.service import heartbeat, prepared
from games.service.models import Heartbeat
from games.service.problems import Forbidden

_lock_game = prepared.Prepared(lambda pk: Game.objects.select_for_update(no_key=True).filter(pk=pk))
_seats_with_players = prepared.Prepared(lambda pk: Seat.objects.filter(game_id=pk), related="player")


class Table:
    def __init__(self, game: Game, seats: list[Seat]) -> None:
        self.game, self.seats, self.now = game, seats, timezone.now()
        # Without the earlier positions, which are slow to read: `turns` looks repetitions up as text.
        self.history = History(Position.from_text(game.position), out=game.out_order)
        self.played: list[Move] = []
        self.attendance: dict[int, bool] = {}
        self._events: list[Event] = []
        self._as_read = [(row, dict(row.__dict__)) for row in (game, *seats)]

    @classmethod
    def for_reading(cls, game: Game) -> "Table":
        """Without the lock, so never to be saved."""
        return cls(game, list(game.seats.all()))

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
        raise no_such_game() if self.game.private else Forbidden("you have no seat in this game")

    def contender(self, player: Player) -> Seat:
        """The seat of a player who is still in a running game. Raises as `seat_of`, or GameNotActive."""
        seat = self.seat_of(player)
        self.require_active()
        if seat.status != Seat.Status.PLAYING:
            raise GameNotActive("you are out of this game")
        return seat

    def require_active(self) -> None:
        if self.game.status == Game.Status.WAITING:
            raise GameNotActive("the game has not begun: it waits for everyone to join")
        if self.game.is_over:
            raise GameNotActive(f"the game is {self.game.status}")

    def tell(
        self, seats: Iterable[Seat], kind: Happening, actor: Seat | None = None, **data: str | int | bool
    ) -> None:
        if actor:
            data |= {"by": actor.name or "", "colour": actor.colour.letter}
        self._events += [Event(kind, seat.player, data) for seat in seats if seat.player]

    def changed_rows(self) -> list[tuple[models.Model, set[str]]]:
        """Each with the fields that differ. A table that is unchanged keeps its version, and so its ETag."""
        changes = [(row, _changes(row, as_read)) for row, as_read in self._as_read]
        # A plan is private, so not even the version may show that one was saved.
        if self._events or any(changed - {"plan"} for _, changed in changes):
            self.game.version += 1
            changes[0][1].add("version")
        return [(row, changed) for row, changed in changes if changed]

    def save(self) -> None:
        with prepared.together():
            for row, changed in self.changed_rows():
                prepared.update(row, changed)
            if self.played:
                prepared.insert(self.played)
            if self._events:
                announce(self.game, self.seats, self._events)
        if self.attendance:
            ratings.note_attendance(stayed=self.attendance)


def _changes(row: models.Model, as_read: dict[str, object]) -> set[str]:
    return {name for name, value in as_read.items() if row.__dict__[name] != value}


@contextmanager
def locked_table(game_id: str) -> Iterator[Table]:
    """Raises NotFound."""
    with transaction.atomic():
        games, seats = _lock_game.and_then(_seats_with_players, game_id)
        if not games:
            raise no_such_game()
        table = Table(games[0], seats)
        yield table
        table.save()


@contextmanager
def locked_tables(games: QuerySet[Game]) -> Iterator[list[Table]]:
    """Many games in a fixed number of queries, for a change that plays no move and tells nobody."""
    with transaction.atomic():
        locked = with_seats(games).select_for_update(no_key=True, of=["self"]).order_by("pk")
        tables, heart = [Table(game, list(game.seats.all())) for game in locked], heartbeat.current()
        for table in tables:
            table.heart = heart
        yield tables
        assert not any(table.played or table._events for table in tables)
        changes = [change for table in tables for change in table.changed_rows()]
        for model in (Game, Seat):
            own = {row: changed for row, changed in changes if isinstance(row, model)}
            if own:
                model.objects.bulk_update(own, set().union(*own.values()))  # type: ignore[arg-type]

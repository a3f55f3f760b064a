"""Every change to a game is made to a `LockedGame`, which writes it in one transaction."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy

from django.db import models, transaction
from django.db.models import QuerySet

from games.play.archive import placings
from games.play.events import Event, EventType
from games.play.game.state import GameState
from games.play.models import Game, Move, Seat
from games.play.notices.announce import announce
from games.play.selectors import no_such_game, with_seats
from games.players import ratings
from games.service import changes, heartbeat, prepared

_locked_row = prepared.Prepared(lambda pk: Game.objects.select_for_update(no_key=True).filter(pk=pk))
_seats_with_players = prepared.Prepared(lambda pk: Seat.objects.filter(game_id=pk), related="player")


class LockedGame(GameState):
    def __init__(self, game: Game, seats: list[Seat] | None = None) -> None:
        super().__init__(game, seats)
        self.played: list[Move] = []
        self.attendance: dict[int, bool] = {}
        self._events: list[Event] = []
        self._has_news = False
        self._was_listed = game.is_listed
        self._as_read = [(row, _snapshot(row)) for row in (game, *self.seats)]

    def notify(
        self, seats: Iterable[Seat], kind: EventType, actor: Seat | None = None, **data: object
    ) -> None:
        # Also with nobody to tell: a chat among bots still reaches its author's other pages.
        self._has_news = True
        if actor:
            data["colour"] = actor.colour.letter
        self._events += [Event(kind, seat.player, data) for seat in seats if seat.player]

    def changed_rows(self) -> list[tuple[models.Model, set[str]]]:
        """Each with the fields that differ. A game that is unchanged keeps its version, and so its ETag."""
        rows = [(row, _changes(row, as_read)) for row, as_read in self._as_read]
        # A plan is private, so not even the version may show that one was saved.
        if self._has_news or any(changed - {"plan"} for _, changed in rows):
            self.game.version += 1
            rows[0][1].add("version")
        return [(row, changed) for row, changed in rows if changed]

    def _topics(self) -> list[str]:
        topics = [changes.player_topic(seat.player_id) for seat in self.seats if seat.player_id]
        topics.append(changes.game_topic(self.game.pk))
        return [*topics, changes.LOBBY] if self._was_listed or self.game.is_listed else topics

    def save(self) -> None:
        changes.announce(self._topics())
        with prepared.together():
            for row, changed in self.changed_rows():
                prepared.update(row, changed)
            if self.played:
                prepared.insert(self.played)
            if self._events:
                announce(self.game, self.seats, self._events)
        if self.game.status == Game.Status.FINISHED and _changes(*self._as_read[0]) & placings.SOURCES:
            placings.store(self.game, self.seats)
        if self.attendance:
            ratings.note_attendance(stayed=self.attendance)


def _snapshot(row: models.Model) -> dict[str, object]:
    """Deep for JSON, so that an edit inside a plan counts as a change."""
    return {
        name: deepcopy(value) if isinstance(value, dict | list) else value
        for name, value in vars(row).items()
        if name[0] != "_"
    }


def _changes(row: models.Model, as_read: dict[str, object]) -> set[str]:
    return {name for name, value in as_read.items() if row.__dict__[name] != value}


@contextmanager
def lock_game(game_id: str) -> Iterator[LockedGame]:
    """Raises NotFound."""
    with transaction.atomic():
        games, seats = _locked_row.and_then(_seats_with_players, game_id)
        if not games:
            raise no_such_game()
        locked = LockedGame(games[0], seats)
        yield locked
        locked.save()


@contextmanager
def lock_games(games: QuerySet[Game]) -> Iterator[list[LockedGame]]:
    """Many games in a fixed number of queries, for a change that plays no move and tells nobody."""
    with transaction.atomic():
        rows = with_seats(games).select_for_update(no_key=True, of=["self"]).order_by("pk")
        all_locked, heart = [LockedGame(game) for game in rows], heartbeat.current()
        for locked in all_locked:
            locked.heart = heart
        yield all_locked
        assert not any(locked.played or locked._events for locked in all_locked)
        changes = [change for locked in all_locked for change in locked.changed_rows()]
        for model in (Game, Seat):
            own = {row: changed for row, changed in changes if isinstance(row, model)}
            if own:
                model.objects.bulk_update(own, set().union(*own.values()))  # type: ignore[arg-type]

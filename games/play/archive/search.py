"""Finding games by who sat at the table, their options and their result."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from games.engine import Colour
from games.play import selectors
from games.play.archive import placings
from games.play.archive.sitters import Sitter
from games.play.models import Game, Placing, Seat
from games.players.models import Player
from games.service.api.paging import beyond_cursor, page_of
from games.service.problems import Invalid
from games.text.refusals import searches as refusals

FINISHED = Game.Status.FINISHED


@dataclass(frozen=True, kw_only=True)
class GameSearch:
    """What is None or empty lets all through. `place`, `colour` and `still_in` are those of `player`.

    Raises Invalid.
    """

    viewer: Player | None
    player: Sitter | None = None
    others: Sequence[Sitter] = ()
    statuses: Sequence[str] = ()
    place: int | None = None
    colour: Colour | None = None
    still_in: bool = False
    my_turn: bool = False
    variant: str | None = None
    ending: str | None = None
    rated: bool | None = None
    finished_after: datetime | None = None
    finished_before: datetime | None = None

    def __post_init__(self) -> None:
        if self.player is None and (self.place or self.colour is not None):
            raise Invalid(refusals.WHOSE_SEAT)

    @property
    def table(self) -> list[Sitter]:
        """All who must have a seat, `player` first. Only a bot can have two."""
        named = [*filter(None, [self.player]), *self.others]
        return [each for at, each in enumerate(named) if not (each.is_player and each in named[:at])]

    @property
    def wanted_statuses(self) -> set[str]:
        wanted = set(self.statuses or Game.Status.values)
        return wanted & {FINISHED} if self.place or self.finished_after or self.finished_before else wanted

    @property
    def order(self) -> tuple[str, ...]:
        return selectors.MOST_URGENT_FIRST if self.my_turn else selectors.NEWEST_FIRST

    @property
    def _finds_nothing(self) -> bool:
        return len(self.table) > len(Colour) or not all(sitter.key for sitter in self.table)

    def _game_filters(self) -> dict[str, object]:
        """A game and a placing have these columns alike."""
        wanted = {
            "variant": self.variant,
            "ending": self.ending,
            "rated": self.rated,
            "ended_at__gt": self.finished_after,
            "ended_at__lt": self.finished_before,
            # It follows from the last, and lets a list that is newest first begin there.
            "created_at__lt": self.finished_before,
        }
        return {column: value for column, value in wanted.items() if value is not None}

    def games(self) -> QuerySet[Game]:
        """All that it finds, with their seats."""
        viewer = self.viewer
        games = selectors.waiting_on(viewer) if viewer and self.my_turn else selectors.visible_games(viewer)
        return games.none() if self._finds_nothing else self._narrowed(games, self._own_seat())

    def _own_seat(self) -> Q:
        wanted = {"place": self.place, "index": self.colour}
        seat = Q(**{column: value for column, value in wanted.items() if value is not None})
        if self.still_in and self.player:
            seat &= Q(status__in=(Seat.Status.INVITED, Seat.Status.PLAYING))
        return seat

    def _narrowed(self, games: QuerySet[Game], first_seat: Q) -> QuerySet[Game]:
        games = games.filter(**self._game_filters())
        if len(statuses := self.wanted_statuses) < len(Game.Status):
            games = games.filter(status__in=sorted(statuses))
        for at, (sitter, count) in enumerate(Counter(self.table).items()):
            seats = Seat.objects.filter(sitter.seats, game=OuterRef("pk"))
            games = games.filter(Exists(seats if at else seats.filter(first_seat)))
            if count > 1:
                taken = seats.order_by().values("game").annotate(taken=Count("pk"))
                games = games.filter(Exists(taken.filter(taken__gte=count)))
        return games

    def _placings(self) -> QuerySet[Placing]:
        first, *others = (sitter.key for sitter in self.table)
        own = {"place": self.place, "colour": self.colour}
        rows = placings.of(first, self.viewer).filter(**self._game_filters())
        rows = rows.filter(**{column: value for column, value in own.items() if value is not None})
        # The others may sit either way round.
        sides = ("next_sitter", "previous_sitter")
        one_way, other_way = (Q(*zip(way, others, strict=False)) for way in (sides, sides[::-1]))
        return rows.filter(one_way | other_way)

    def page(self, cursor: str | None, limit: int) -> tuple[list[Game], str | None]:
        """As `page_of`. Raises Invalid."""
        if not self.table or self._finds_nothing or self.my_turn or self.still_in:
            return page_of(self.games(), self.order, cursor=cursor, limit=limit)
        # Of somebody's thousands of games, only those that can be on the page are read.
        games, statuses, ids = selectors.visible_games(self.viewer), self.wanted_statuses, list[str]()
        # These come first, so that a game which finishes in between is found twice rather than never.
        if statuses - {FINISHED}:
            unplaced = self._narrowed(games, self._own_seat() & Q(place=None))
            unplaced = unplaced.filter(beyond_cursor(Game, self.order, cursor)).order_by(*self.order)
            ids += unplaced.values_list("pk", flat=True)[: limit + 1]
        if FINISHED in statuses:
            order = ("-created_at", "-game_id")
            rows = self._placings().filter(beyond_cursor(Game, self.order, cursor, columns=order))
            # A bot can have two rows for one game.
            most = (limit + 1) * (1 if self.table[0].is_player else 2)
            ids += rows.order_by(*order).values_list("game", flat=True)[:most]
        return page_of(games.filter(pk__in=ids), self.order, limit=limit)

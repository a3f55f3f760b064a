"""Which games are a club's, and how its members rank by them. It is worked out whenever it is read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count, F, Q, QuerySet

from games.clubs import selectors
from games.clubs.models import BoardGame, Club
from games.play import selectors as game_selectors
from games.play.game.points import POINT, sixths_for
from games.play.models import Game, Seat
from games.players.models import Player
from games.players.ratings import standing_of

Source = Callable[[Club], Q]
_sources: list[Source] = []


def also_count(source: Source) -> None:
    """Register which games an app above arranges for a club."""
    _sources.append(source)


def _online(club: Club) -> Q:
    """Those that were arranged for it, and public ones that three of its members began as members."""
    of_members = Seat.objects.filter(
        player__memberships__club=club,
        player__memberships__state=selectors.State.ACTIVE,
        player__memberships__created_at__lte=F("game__started_at"),
    )
    full = of_members.order_by().values("game").annotate(seats=Count("pk")).filter(seats=3)
    found = Q(pk__in=full.values("game"), private=False)
    for source in _sources:
        found |= source(club)
    return found


def games_of(club: Club, viewer: Player | None) -> QuerySet[Game]:
    """Running and finished, with the records from the wooden board."""
    recorded = Q(pk__in=club.board_games.exclude(game=None).values("game"))
    games = game_selectors.visible_games(viewer).exclude(status=Game.Status.ABORTED)
    return games.filter(_online(club) | recorded)


@dataclass
class Row:
    player: Player
    place: int = 1
    sixths: int = 0
    places: list[int] = field(default_factory=lambda: [0, 0, 0])

    @property
    def games(self) -> int:
        return sum(self.places)

    @property
    def points(self) -> float:
        return self.sixths / POINT

    @property
    def rating(self) -> int:
        return round(standing_of(self.player).rating)

    @property
    def merit(self) -> tuple[int, int, int]:
        """Points, then first places, then having needed fewer games. To have played beats not to have."""
        return self.sixths, self.places[0], -self.games if self.games else -(2**31)


def ranking(club: Club, year: int | None = None) -> list[Row]:
    """Every member, best first, in three queries."""
    members = selectors.members(club).select_related("player__standing").order_by(*selectors.BY_NAME)
    rows = {each.player_id: Row(each.player) for each in members}
    for player_id, colour, digits, count in _results(club, year):
        if row := rows.get(player_id):
            ranks = tuple(map(int, digits))
            row.sixths += count * sixths_for(ranks, colour)
            row.places[ranks[colour] - 1] += count
    ranked = sorted(rows.values(), key=lambda row: row.merit, reverse=True)
    for at, row in enumerate(ranked):
        row.place = ranked[at - 1].place if at and row.merit == ranked[at - 1].merit else at + 1
    return ranked


def _results(club: Club, year: int | None) -> Iterator[tuple[int, int, str, int]]:
    """A player's id, their colour, the ranks, and how many games went so."""
    online = Game.objects.filter(_online(club), status=Game.Status.FINISHED)
    on_board = club.board_games.exclude(confirmer=None)
    if year:
        first, beyond = (datetime(each, 1, 1, tzinfo=club.zone) for each in (year, year + 1))
        online = online.filter(ended_at__gte=first, ended_at__lt=beyond)
        on_board = on_board.filter(played_on__year=year)
    seats = Seat.objects.filter(game__in=online.values("pk")).order_by()
    yield from seats.values_list("player", "index", "game__ranks").annotate(count=Count("pk"))
    for digits, *player_ids in on_board.values_list("ranks", *BoardGame.COLOURS):
        yield from ((player_id, colour, digits, 1) for colour, player_id in enumerate(player_ids))

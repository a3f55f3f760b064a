"""Keeps a `Placing` for each seat of a finished game, and says which of them a viewer may count."""

from collections.abc import Sequence

from django.db.models import Case, Q, QuerySet, When

from games.play import selectors
from games.play.archive import counting
from games.play.models import Game, Placing, Seat
from games.players.models import Player

# A change to one of these, in a finished game, calls for `store`.
SOURCES = frozenset({"status", "ranks", *counting.COPIED})

_KEY = ("game", "colour")
_VALUES = [field.name for field in Placing._meta.concrete_fields if field.name not in ("id", *_KEY)]


def store(game: Game, seats: Sequence[Seat] | None = None) -> None:
    """In the transaction that writes the finished game, after its moves."""
    moves = game.move_rows.order_by("ply").values_list(*counting.MOVE_FIELDS)
    is_set_up = not game.is_quick and game.start not in counting.USUAL_STARTS
    found = counting.placings(game, seats or list(game.seats.all()), moves)
    rows = [Placing(**fields, is_set_up=is_set_up) for fields in found]
    Placing.objects.bulk_create(rows, update_conflicts=True, unique_fields=_KEY, update_fields=_VALUES)
    places = (When(index=row.colour, then=row.place) for row in rows)
    Seat.objects.filter(game=game).update(place=Case(*places))


def set_private(games: QuerySet[Game], private: bool) -> None:
    """For whoever changes `private` without a `LockedGame`, in the same transaction."""
    Placing.objects.filter(game__in=games.values("pk")).update(private=private)


def visible(viewer: Player | None) -> QuerySet[Placing]:
    """As `selectors.visible_games`, but without reading a game for each row."""
    shown = Q(private=False)
    if viewer:
        shown |= Q(sitter=viewer.pk) | Q(next_sitter=viewer.pk) | Q(previous_sitter=viewer.pk)
        for games in selectors.shown_without_seat(viewer):
            shown |= Q(game__in=games.values("pk"))
    return Placing.objects.filter(shown)


def of(sitter: int, viewer: Player | None) -> QuerySet[Placing]:
    rows = Placing.objects.all() if viewer and viewer.pk == sitter else visible(viewer)
    return rows.filter(sitter=sitter)

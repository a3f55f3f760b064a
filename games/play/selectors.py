"""Reading games. Each list comes with its seats and their players, in a fixed number of queries."""

from collections.abc import Callable
from datetime import UTC, datetime

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils.crypto import constant_time_compare

from games.play.models import Game, Seat
from games.players.models import Follow, Player
from games.players.ratings import standing_of
from games.service.problems import Forbidden, NotFound
from games.text.refusals import games as refusals
from games.text.refusals.lobby import invitation_closed

NEWEST_FIRST = ("-created_at", "-id")
MOST_URGENT_FIRST = ("urgency", "id")

_NEVER = datetime(9000, 1, 1, tzinfo=UTC)

Audience = Callable[[Player], Q]
_audiences: list[Audience] = []


def no_such_game() -> NotFound:
    """Also the answer for a private game, whose existence is not for strangers to learn."""
    return NotFound(refusals.NO_SUCH_GAME)


def with_seats(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.prefetch_related(Prefetch("seats", Seat.objects.select_related("player")))


def _games() -> QuerySet[Game]:
    return with_seats(Game.objects.all())


def _has_seat(player: Player) -> Exists:
    return Exists(Seat.objects.filter(game=OuterRef("pk"), player=player))


def also_show(audience: Audience) -> Audience:
    """Register which private games an app above shows to a viewer who has no seat in them."""
    _audiences.append(audience)
    return audience


def shown_without_seat(viewer: Player) -> list[QuerySet[Game]]:
    """The private games of each audience that the viewer belongs to."""
    return [Game.objects.filter(audience(viewer), private=True) for audience in _audiences]


def visible_games(viewer: Player | None) -> QuerySet[Game]:
    shown = Q(private=False)
    if viewer:
        shown |= Q(_has_seat(viewer))
        for audience in _audiences:
            shown |= audience(viewer)
    return _games().filter(shown)


def visible_game(game_id: str, viewer: Player | None) -> Game:
    """Raises NotFound."""
    try:
        return visible_games(viewer).get(pk=game_id)
    except Game.DoesNotExist:
        raise no_such_game() from None


def version_of(game_id: str, viewer: Player | None) -> int | None:
    found = visible_games(viewer).filter(pk=game_id).prefetch_related(None).values_list("version", flat=True)
    return next(iter(found), None)


def invited_game(invitation: str, viewer: Player | None) -> Game:
    """Once its seats are taken, the link no longer shows a private game. Raises NotFound."""
    game = _games().filter(pk=invitation[:8]).first()
    if game is None or not constant_time_compare(game.invitation, invitation):
        raise NotFound(refusals.NO_SUCH_INVITATION)
    if game.status != Game.Status.WAITING and version_of(game.pk, viewer) is None:
        raise NotFound(invitation_closed(game.status, game.reason))
    return game


def seating(games: QuerySet[Game], player: Player, *, still_in: bool = False) -> QuerySet[Game]:
    """Those of `games` in which `player` has a seat."""
    status = {"seats__status__in": [Seat.Status.INVITED, Seat.Status.PLAYING]} if still_in else {}
    return games.filter(seats__player=player, **status)


def games_of(player: Player) -> QuerySet[Game]:
    """Private ones too."""
    return seating(_games(), player)


def with_followed(games: QuerySet[Game], player: Player) -> QuerySet[Game]:
    """Those of `games` in which somebody whom `player` follows has sat down."""
    followed = Follow.objects.filter(player=player, followed__is_active=True).values("followed")
    seats = Seat.objects.filter(player__in=followed).exclude(status=Seat.Status.INVITED)
    return games.filter(Exists(seats.filter(game=OuterRef("pk"))))


def games_of_followed(player: Player, status: str) -> QuerySet[Game]:
    """As far as `player` may see them. Of those that wait, only the open tables."""
    games = lobby() if status == Game.Status.WAITING else visible_games(player).filter(status=status)
    return with_followed(games, player)


def waiting_on(player: Player) -> QuerySet[Game]:
    """Order it by MOST_URGENT_FIRST. A paused game has no deadline, and comes last."""
    return _games().filter(to_move=player).annotate(urgency=Coalesce("deadline", Value(_NEVER)))


def challenges_to(player: Player) -> QuerySet[Game]:
    """Rematches too."""
    return _games().filter(
        status=Game.Status.WAITING, seats__player=player, seats__status=Seat.Status.INVITED
    )


def next_waiting(player: Player, after: str = "") -> str | None:
    """Where to go from the game `after`: to the most urgent, or round a ring while `after` waits too.

    Bots answer at once, so a game against them always waits, with a new deadline. Its place is by its id.
    """
    people = Seat.objects.filter(
        game=OuterRef("pk"), status=Seat.Status.PLAYING, bot_level=None, player__is_bot=False
    )
    games = Game.objects.filter(Q(to_move=player) | Q(_has_seat(player), pk=after, status=Game.Status.ACTIVE))
    rows = games.annotate(
        urgency=Coalesce("deadline", Value(_NEVER)), has_people=Exists(people.exclude(player=player))
    ).values_list("pk", "to_move", "has_people")
    found = list(rows.order_by(*MOST_URGENT_FIRST))
    waiting = [pk for pk, to_move, _ in found if to_move == player.pk]
    ring = [pk for pk, to_move, has_people in found if has_people and to_move == player.pk]
    ring += sorted(pk for pk, _, has_people in found if not has_people)
    if after in ring and len(ring) > 1:
        at = ring.index(after) + 1
        waiting = [pk for pk in ring[at:] + ring[:at] if pk in waiting]
    return next(iter(waiting), None)


def lobby(
    *,
    variant: str | None = None,
    ending: str | None = None,
    opening: str | None = None,
    rated: bool | None = None,
    clock: str | None = None,
    min_seconds: int | None = None,
    max_seconds: int | None = None,
    programs: bool | None = None,
) -> QuerySet[Game]:
    """Games with an open seat. A filter that is None lets all through."""
    wanted = {
        "variant": variant,
        "ending": ending,
        "opening": opening,
        "rated": rated,
        "clock_kind": clock,
        "clock_seconds__gte": min_seconds,
        "clock_seconds__lte": max_seconds,
        "for_programs": programs,
    }
    given = {column: value for column, value in wanted.items() if value is not None}
    return _games().filter(is_listed=True, **given)


def require_seat(game_id: str, player: Player) -> None:
    """Raises NotFound or Forbidden."""
    if all(seat.player_id != player.pk for seat in visible_game(game_id, player).seats.all()):
        raise Forbidden(refusals.NO_SEAT)


def open_to(games: QuerySet[Game], player: Player) -> QuerySet[Game]:
    """Those of `games` that `player` could join: they meet its limits, and no block stands in the way."""
    standing = standing_of(player)
    rating = round(standing.rating)
    games = games.exclude(min_rating__gt=rating).exclude(max_rating__lt=rating).exclude(_has_seat(player))
    games = games.filter(min_reliability__lte=standing.reliability)
    seats = Seat.objects.filter(game=OuterRef("pk"))
    games = games.exclude(Exists(seats.filter(player__in=player.blocks.values("blocked"))))
    games = games.exclude(Exists(seats.filter(player__blocks__blocked=player)))
    if player.is_bot:
        return games.filter(Q(rated=False) | Q(for_programs=True))
    games = games.filter(for_programs=False)
    return games.filter(rated=False) if player.is_guest else games

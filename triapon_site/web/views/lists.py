"""Lists of games: one's own, the lobby, and those to watch."""

from collections.abc import Iterable
from datetime import UTC, datetime

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.notifications.preferences import preferences_of
from games.play import selectors
from games.play.api.lobby import LobbyQuery, LobbyView
from games.play.models import Game, Seat
from games.players.authentication import signed_in, viewer
from games.players.models import Player
from triapon_site.web.presenters.game import GamePresenter
from triapon_site.web.views.decorators import checked, listed, page
from triapon_site.web.views.new_games import CLOCK_CHOICES

PAGE_SIZE = 24
_NEVER = datetime(9000, 1, 1, tzinfo=UTC)


def sheets(games: Iterable[Game], reader: Player | None) -> list[GamePresenter]:
    return [GamePresenter(game, reader) for game in games]


def _running(player: Player) -> QuerySet[Game]:
    """`stage` is 0 on their turn, 1 for a challenge to them, 2 on another's turn, 3 before the start."""
    games = selectors.seating(selectors.visible_games(player), player, still_in=True)
    is_invited = Exists(Seat.objects.filter(game=OuterRef("pk"), player=player, status=Seat.Status.INVITED))
    stage = Case(
        When(to_move=player, then=0),
        When(is_invited, then=1),
        When(status=Game.Status.ACTIVE, then=2),
        default=3,
    )
    urgency = Coalesce("deadline", Value(_NEVER))
    return games.filter(status__in=Game.UNFINISHED).annotate(stage=stage, urgency=urgency)


def _past(player: Player) -> QuerySet[Game]:
    """Also running games that the player is out of."""
    still_in = Q(status__in=[Seat.Status.INVITED, Seat.Status.PLAYING], game__status__in=Game.UNFINISHED)
    return selectors.visible_games(player).filter(pk__in=player.seats.exclude(still_in).values("game_id"))


@page()
def my_games(request: HttpRequest) -> HttpResponse:
    player, is_past = signed_in(request), "past" in request.GET
    if is_past:
        games, more = listed(request, _past(player), selectors.NEWEST_FIRST, size=PAGE_SIZE)
    else:
        games, more = listed(request, _running(player), ("stage", "urgency", "id"), size=PAGE_SIZE)
    values = {"sheets": sheets(games, player), "more": more, "is_past": is_past}
    return render(request, "web/my_games.html", values | {"mail": preferences_of(player)})


@page()
def next_game(request: HttpRequest) -> HttpResponse:
    waiting = selectors.waiting_on(signed_in(request)).prefetch_related(None)
    game = waiting.order_by(*selectors.MOST_URGENT_FIRST).first()
    return redirect(f"/games/{game.pk}" if game else "/games")


@page()
def lobby(request: HttpRequest) -> HttpResponse:
    reader = viewer(request)
    query = checked(LobbyQuery, {name: value for name, value in request.GET.dict().items() if value})
    wanted = {column: query[name] for name, column in LobbyView.columns.items() if name in query}
    games = selectors.lobby().filter(**wanted)
    if reader and query["joinable"]:
        games = selectors.open_to(games, reader)
    found, more = listed(request, games, selectors.NEWEST_FIRST, size=PAGE_SIZE)
    values = {
        "sheets": sheets(found, reader),
        "more": more,
        "query": query,
        "is_filtered": bool(wanted) or query["joinable"],
        "clock_choices": CLOCK_CHOICES,
    }
    return render(request, "web/lobby.html", values)


@page()
def watch(request: HttpRequest) -> HttpResponse:
    is_past = "past" in request.GET
    games = selectors.visible_games(None).filter(
        status=Game.Status.FINISHED if is_past else Game.Status.ACTIVE
    )
    found, more = listed(request, games, selectors.NEWEST_FIRST, size=PAGE_SIZE)
    values = {"sheets": sheets(found, viewer(request)), "more": more, "is_past": is_past}
    return render(request, "web/watch.html", values)

"""Lists of games: one's own, the lobby, and those to watch."""

from datetime import UTC, datetime

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.notifications.preferences import preferences_of
from games.play import selectors
from games.play.models import Game, Seat
from games.players.authentication import signed_in, viewer
from games.players.models import Player
from triapon_site.web.forms.lobby import FindGameForm, LobbyFilterForm
from triapon_site.web.views.decorators import page
from triapon_site.web.views.live_lists import render_list, wants_list_alone
from triapon_site.web.views.pagination import paginate

PAGE_SIZE = 24
_NEVER = datetime(9000, 1, 1, tzinfo=UTC)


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
        games, more = paginate(request, _past(player), selectors.NEWEST_FIRST, size=PAGE_SIZE)
    else:
        games, more = paginate(request, _running(player), ("stage", "urgency", "id"), size=PAGE_SIZE)
    around = {} if wants_list_alone(request) else {"mail": preferences_of(player)}
    return render_list(request, "my_games", games, {"more": more, "is_past": is_past}, around=around)


@page()
def next_game(request: HttpRequest) -> HttpResponse:
    game_id = selectors.next_waiting(signed_in(request), after=request.GET.get("after", ""))
    return redirect("game", game_id) if game_id else redirect("my-games")


def render_lobby(request: HttpRequest, find_form: FindGameForm) -> HttpResponse:
    reader, filter_form = viewer(request), LobbyFilterForm(request.GET)
    games = selectors.lobby(**filter_form.filters(), programs=None if reader and reader.is_bot else False)
    if reader and filter_form.cleaned_data["following"]:
        games = selectors.with_followed(games, reader)
    if reader and filter_form.cleaned_data["joinable"]:
        games = selectors.open_to(games, reader)
    found, more = paginate(request, games, selectors.NEWEST_FIRST, size=PAGE_SIZE, path=reverse("lobby"))
    return render_list(
        request,
        "lobby",
        found,
        {"more": more, "is_filtered": filter_form.has_changed()},
        around={"find_form": find_form, "filter_form": filter_form},
        url=reverse("lobby", query=request.GET),
        status=max(find_form.status, filter_form.status),
    )


@page()
def lobby(request: HttpRequest) -> HttpResponse:
    return render_lobby(request, FindGameForm())


@page()
def watch(request: HttpRequest) -> HttpResponse:
    is_past = "past" in request.GET
    games = selectors.visible_games(None).filter(
        status=Game.Status.FINISHED if is_past else Game.Status.ACTIVE
    )
    found, more = paginate(request, games, selectors.NEWEST_FIRST, size=PAGE_SIZE)
    return render_list(request, "watch", found, {"more": more, "is_past": is_past})

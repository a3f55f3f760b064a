"""Routes for getting a game: making, listing, joining."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine import Variant
from games.play import selectors
from games.play.api.views.responses import answers_with_game, game_response
from games.play.api.serializers.games import GameSerializer, show_game
from games.play.game.state import GameState
from games.play.lobby import creation, matchmaking, seating
from games.play.lobby.options import DAY, Clock, Options
from games.play.models import Game
from games.players.authentication import signed_in, viewer
from games.players.models import Player
from games.search.levels import LEVELS
from games.service.api.fields import Choice
from games.service.api.paging import PageQuery, page_serializer, paged
from games.service.api.parsing import body_of, query_of

VARIANTS = [variant.value for variant in Variant]


def _optional_number(least: int, most: int, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=least, max_value=most, required=False, allow_null=True, **options
    )


class ClockChoiceSerializer(serializers.Serializer[Any]):
    kind = Choice(Game.Clock.values, required=False)
    seconds = serializers.IntegerField(required=False)
    increment = serializers.IntegerField(required=False)
    max = serializers.IntegerField(required=False, allow_null=True)

    def to_internal_value(self, data: Any) -> Clock:
        return Clock(**super().to_internal_value(data))


class NewGameSerializer(serializers.Serializer[Any]):
    seats = serializers.ListField(
        child=serializers.CharField(max_length=100),
        max_length=10,
        help_text="Red, yellow and blue: each a username, `me`, `bot:LEVEL` or `open`.",
    )
    variant = Choice(VARIANTS, required=False, allow_null=True)
    position = serializers.CharField(required=False, allow_null=True, allow_blank=True)
    clock = ClockChoiceSerializer(required=False, allow_null=True)
    rated = serializers.BooleanField(required=False)
    private = serializers.BooleanField(required=False)
    on_leave = Choice(Game.OnLeave.values, required=False)
    weekend_pause = serializers.BooleanField(required=False)
    random_seats = serializers.BooleanField(required=False)
    min_rating = _optional_number(0, 9999)
    max_rating = _optional_number(0, 9999)
    min_reliability = _optional_number(0, 100)
    bot_after = _optional_number(0, 14 * DAY, help_text="Seconds until bots take the open seats.")
    bot_level = _optional_number(1, max(LEVELS), help_text="For those seats, and a caretaker.")


class GamesQuery(PageQuery):
    player = serializers.CharField(required=False, max_length=100, help_text="A username, or `me`.")
    status = Choice(Game.Status.values, required=False)
    my_turn = serializers.BooleanField(default=False)
    still_in = serializers.BooleanField(default=False, help_text="Leave out games that `player` is out of.")


class LobbyQuery(PageQuery):
    variant = Choice(VARIANTS, required=False)
    rated = serializers.BooleanField(required=False)
    clock = Choice(Game.Clock.values, required=False)
    min_seconds = serializers.IntegerField(required=False, min_value=0, max_value=10**9)
    max_seconds = serializers.IntegerField(required=False, min_value=0, max_value=10**9)
    joinable = serializers.BooleanField(default=False, help_text="Only games whose limits you meet.")


class WishSerializer(serializers.Serializer[Any]):
    variant = Choice(VARIANTS, default=Variant.STANDARD.value)
    rated = serializers.BooleanField(default=False)
    clock = ClockChoiceSerializer(default=None, allow_null=True, help_text="Left out, any clock will do.")


class GamesView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(
        summary="Games, newest first", parameters=[GamesQuery], responses=page_serializer(GameSerializer)
    )
    def get(self, request: Request) -> Response:
        query, asker = query_of(request, GamesQuery), viewer(request)
        games, order = selectors.visible_games(asker), selectors.NEWEST_FIRST
        if query["my_turn"]:
            games, order = selectors.waiting_on(signed_in(request)), selectors.MOST_URGENT_FIRST
        if name := query.get("player"):
            player = signed_in(request) if name.lower() == "me" else Player.objects.named(name).first()
            games = selectors.seating(games, player, still_in=query["still_in"]) if player else games.none()
        if "status" in query:
            games = games.filter(status=query["status"])
        return paged(request, games, order, lambda game: show_game(game, asker))

    @answers_with_game("Start a game, challenge players, or open a table", NewGameSerializer, (201,))
    def post(self, request: Request) -> Response:
        body = {
            name: value for name, value in body_of(request, NewGameSerializer).items() if value is not None
        }
        seats = body.pop("seats")
        state = creation.create_game(creator=signed_in(request), seats=seats, options=Options(**body))
        return game_response(request, state, is_new=True)


class LobbyView(APIView):
    permission_classes = [AllowAny]
    columns = {
        "variant": "variant",
        "rated": "rated",
        "clock": "clock_kind",
        "min_seconds": "clock_seconds__gte",
        "max_seconds": "clock_seconds__lte",
    }

    @extend_schema(
        summary="Games with an open seat", parameters=[LobbyQuery], responses=page_serializer(GameSerializer)
    )
    def get(self, request: Request) -> Response:
        query = query_of(request, LobbyQuery)
        wanted = {column: query[name] for name, column in self.columns.items() if name in query}
        games = selectors.lobby().filter(**wanted)
        if query["joinable"]:
            games = selectors.open_to(games, signed_in(request))
        return paged(request, games, selectors.NEWEST_FIRST, lambda game: show_game(game, viewer(request)))


class FindView(APIView):
    @answers_with_game("Find me a game: join the best open one, or open one", WishSerializer, (200, 201))
    def post(self, request: Request) -> Response:
        state, is_new = matchmaking.find_game(player=signed_in(request), **body_of(request, WishSerializer))
        return game_response(request, state, is_new=is_new)


class JoinView(APIView):
    @answers_with_game("Take an open seat, or accept a challenge")
    def post(self, request: Request, id: str) -> Response:
        return game_response(request, seating.join(game_id=id, player=signed_in(request)))


class DeclineView(APIView):
    @answers_with_game("Before the start: decline a challenge, cancel your game, or give a seat back")
    def post(self, request: Request, id: str) -> Response:
        return game_response(request, seating.withdraw(game_id=id, player=signed_in(request)))


class RematchView(APIView):
    @answers_with_game("Offer or accept a rematch, with the seats rotated", statuses=(200, 201))
    def post(self, request: Request, id: str) -> Response:
        state, is_new = creation.rematch(game_id=id, player=signed_in(request))
        return game_response(request, state, is_new=is_new)


class InvitationView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @answers_with_game("The game behind an invitation link")
    def get(self, request: Request, secret: str) -> Response:
        return game_response(request, GameState(selectors.invited_game(secret, viewer(request))))

    @answers_with_game("Accept an invitation")
    def post(self, request: Request, secret: str) -> Response:
        return game_response(
            request, seating.join(game_id=secret[:8], player=signed_in(request), invitation=secret)
        )


urlpatterns = [
    path("games", GamesView.as_view(), name="api-games"),
    path("lobby", LobbyView.as_view(), name="api-lobby"),
    path("lobby/find", FindView.as_view(), name="api-lobby-find"),
    path("games/<str:id>/join", JoinView.as_view(), name="api-game-join"),
    path("games/<str:id>/decline", DeclineView.as_view(), name="api-game-decline"),
    path("games/<str:id>/rematch", RematchView.as_view(), name="api-game-rematch"),
    path("invitations/<str:secret>", InvitationView.as_view(), name="api-invitation"),
]

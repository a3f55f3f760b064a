"""Getting a game: making, listing, joining."""

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.play import selectors
from games.play.api.game_json import game_json
from games.play.api.serializers.archive import GamesQuery
from games.play.api.serializers.games import GameSerializer
from games.play.api.serializers.lobby import FollowedGamesQuery, LobbyQuery, NewGameSerializer, WishSerializer
from games.play.api.views.archive import search_of
from games.play.api.views.responses import answers_with_game, game_response
from games.play.game.state import GameState
from games.play.lobby import creation, matchmaking, seating
from games.play.lobby.options import Options
from games.players.authentication import signed_in, viewer
from games.service.api.paging import page_response, page_serializer, paged
from games.service.api.parsing import body_of, query_of


class GamesView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(
        summary="Games, newest first", parameters=[GamesQuery], responses=page_serializer(GameSerializer)
    )
    def get(self, request: Request) -> Response:
        query = query_of(request, GamesQuery)
        search = search_of(request, query)
        games, cursor = search.page(query.get("cursor"), query["limit"])
        return page_response(request, [game_json(game, search.viewer) for game in games], cursor)

    @answers_with_game("Start a game, challenge players, or open a table", NewGameSerializer, (201,))
    def post(self, request: Request) -> Response:
        body = {
            name: value for name, value in body_of(request, NewGameSerializer).items() if value is not None
        }
        seats, message = body.pop("seats"), body.pop("message", "")
        state = creation.create_game(
            creator=signed_in(request), seats=seats, options=Options(**body), message=message
        )
        return game_response(request, state, is_new=True)


class LobbyView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Games with an open seat", parameters=[LobbyQuery], responses=page_serializer(GameSerializer)
    )
    def get(self, request: Request) -> Response:
        query = query_of(request, LobbyQuery)
        games = selectors.lobby(**{name: query.get(name) for name in LobbyQuery.FILTERS})
        if query["joinable"]:
            games = selectors.open_to(games, signed_in(request))
        if query["following"]:
            games = selectors.with_followed(games, signed_in(request))
        return paged(request, games, selectors.NEWEST_FIRST, lambda game: game_json(game, viewer(request)))


class FollowedGamesView(APIView):
    @extend_schema(
        summary="Games of those you follow, newest first",
        parameters=[FollowedGamesQuery],
        responses=page_serializer(GameSerializer),
    )
    def get(self, request: Request) -> Response:
        player = signed_in(request)
        games = selectors.games_of_followed(player, query_of(request, FollowedGamesQuery)["status"])
        return paged(request, games, selectors.NEWEST_FIRST, lambda game: game_json(game, player))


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

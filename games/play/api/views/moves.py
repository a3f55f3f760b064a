"""A game in progress."""

from typing import Any

from django.utils.http import parse_etags
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine import Colour
from games.play import selectors
from games.play.api.parsers import OfferParser
from games.play.api.serializers.moves import (
    GiftSerializer,
    MoveSerializer,
    OfferSerializer,
    TakebackRequestSerializer,
)
from games.play.api.views.responses import answers_with_game, game_response, wants_legal_moves
from games.play.game import draws, leaving, moves, takebacks, time_gifts
from games.play.game.offers import Intent
from games.play.game.state import GameState
from games.players.authentication import signed_in, viewer
from games.service.api.parsing import body_of
from games.service.limits import Limit

# Each of these sends the opponents a notice.
OFFERS = Limit("offers and requests", 120, 3600)


def _offer(body: dict[str, Any]) -> dict[str, Any]:
    return {"intent": Intent(body["intent"]) if body["intent"] else None, "seen_ply": body["ply"]}


class GameView(APIView):
    permission_classes = [AllowAny]

    @answers_with_game("A game. Poll it with If-None-Match", statuses=(200, 304))
    def get(self, request: Request, id: str) -> Response:
        asker = viewer(request)

        def etag(version: int | None) -> str:
            return f'"{id}-{version}-{asker.pk if asker else 0}-{wants_legal_moves(request):d}"'

        held = [tag.removeprefix("W/") for tag in parse_etags(request.headers.get("If-None-Match", ""))]
        version = selectors.version_of(id, asker) if held else None
        if version is not None and (etag(version) in held or "*" in held):
            response = Response(status=304)
        else:
            game = selectors.visible_game(id, asker)
            response, version = game_response(request, GameState(game)), game.version
        response["ETag"], response["Cache-Control"] = etag(version), "private, no-cache"
        return response


class MovesView(APIView):
    @answers_with_game(
        "Move. With `ply`, a repeat answers 200 and changes nothing", MoveSerializer, (200, 201)
    )
    def post(self, request: Request, id: str) -> Response:
        body = body_of(request, MoveSerializer)
        state = moves.submit_move(
            game_id=id, player=signed_in(request), text=body["move"], seen_ply=body["ply"]
        )
        return game_response(request, state, is_new=bool(state.played))


class ResignView(APIView):
    @answers_with_game("Resign; aborts a game in which not all three have moved")
    def post(self, request: Request, id: str) -> Response:
        return game_response(request, leaving.resign(game_id=id, player=signed_in(request)))


class AbortView(APIView):
    @answers_with_game("Abort; 409 once all three have moved")
    def post(self, request: Request, id: str) -> Response:
        return game_response(request, leaving.abort(game_id=id, player=signed_in(request)))


class DrawView(APIView):
    parser_classes = [OfferParser]

    @answers_with_game("Offer a draw, or agree to one", OfferSerializer)
    def post(self, request: Request, id: str) -> Response:
        offer = _offer(body_of(request, OfferSerializer))
        OFFERS.spend(request.user.pk)
        return game_response(request, draws.agree_to_draw(game_id=id, player=signed_in(request), **offer))

    @answers_with_game("Withdraw your agreement to a draw, or refuse the offer")
    def delete(self, request: Request, id: str) -> Response:
        return game_response(request, draws.decline_draw(game_id=id, player=signed_in(request)))


class TakebackView(APIView):
    parser_classes = [OfferParser]

    @answers_with_game(
        "Ask to take your last move back, or agree to the standing request", TakebackRequestSerializer
    )
    def post(self, request: Request, id: str) -> Response:
        body = body_of(request, TakebackRequestSerializer)
        asker = Colour.from_letter(body["colour"]) if body["colour"] else None
        OFFERS.spend(request.user.pk)
        state = takebacks.agree_to_takeback(
            game_id=id, player=signed_in(request), asker=asker, **_offer(body)
        )
        return game_response(request, state)

    @answers_with_game("Withdraw or refuse a takeback")
    def delete(self, request: Request, id: str) -> Response:
        return game_response(request, takebacks.decline_takeback(game_id=id, player=signed_in(request)))


class TimeView(APIView):
    @answers_with_game("Give an opponent time, in an unrated game", GiftSerializer)
    def post(self, request: Request, id: str) -> Response:
        body = body_of(request, GiftSerializer)
        colour = Colour.from_letter(body["colour"]) if body["colour"] else None
        OFFERS.spend(request.user.pk)
        state = time_gifts.give_time(
            game_id=id, player=signed_in(request), colour=colour, seconds=body["seconds"]
        )
        return game_response(request, state)

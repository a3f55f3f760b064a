"""What the routes that answer with a game have in common."""

from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.play.api.game_json import state_json
from games.play.api.serializers.games import GameSerializer
from games.play.game.state import GameState
from games.players.authentication import viewer

Handler = TypeVar("Handler", bound=Callable[..., Any])

_LEGAL_MOVES = OpenApiParameter("legal_moves", bool, description="`false` leaves them out.")


def answers_with_game(
    summary: str, body: Any = None, statuses: tuple[int, ...] = (200,)
) -> Callable[[Handler], Handler]:
    responses = {status: None if status == 304 else GameSerializer for status in statuses}
    return extend_schema(summary=summary, request=body, responses=responses, parameters=[_LEGAL_MOVES])


def wants_legal_moves(request: Request) -> bool:
    return request.query_params.get("legal_moves", "").lower() not in ("false", "0", "no", "off")


def game_response(request: Request, state: GameState, *, is_new: bool = False) -> Response:
    shown = state_json(state, viewer(request), with_legal_moves=wants_legal_moves(request))
    return Response(shown, status=201 if is_new else 200)

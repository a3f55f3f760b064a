"""Moves chosen in advance."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.play import selectors
from games.play.api.serializers.plans import PlanSerializer
from games.play.game.state import GameState
from games.play.plans import following, saving
from games.players.authentication import signed_in
from games.players.models import Player
from games.service.api.parsing import body_of


def _plan_response(state: GameState, player: Player) -> Response:
    plan = following.plan_of(state.seat_of(player))
    return Response(PlanSerializer({**plan, "ply": state.game.ply}).data)


class PlanView(APIView):
    @extend_schema(summary="Your plan, from the present position on", responses=PlanSerializer)
    def get(self, request: Request, id: str) -> Response:
        player = signed_in(request)
        return _plan_response(GameState(selectors.visible_game(id, player)), player)

    @extend_schema(
        summary="Replace your plan; on your turn it plays at once",
        request=PlanSerializer,
        responses=PlanSerializer,
    )
    def put(self, request: Request, id: str) -> Response:
        body, player = body_of(request, PlanSerializer), signed_in(request)
        seen_ply = body.pop("ply")
        return _plan_response(saving.save_plan(game_id=id, player=player, seen_ply=seen_ply, **body), player)

    @extend_schema(summary="Drop your plan", responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        saving.save_plan(game_id=id, player=signed_in(request), placements=[], conditions=[])
        return Response(status=204)

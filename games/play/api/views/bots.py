from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.play.api.serializers.bots import BotResultsSerializer
from games.play.bots.results import results_of
from games.players.accounts import find_player
from games.players.authentication import viewer


class BotResultsView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="A player's results against each level of bot", responses=BotResultsSerializer)
    def get(self, request: Request, name: str) -> Response:
        return Response(BotResultsSerializer(results_of(find_player(name), viewer(request))).data)

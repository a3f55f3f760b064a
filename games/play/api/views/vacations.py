from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.play.api.serializers.vacations import VacationRequestSerializer, VacationSerializer
from games.play.clocks import vacations
from games.players.authentication import signed_in
from games.service.api.parsing import body_of


class VacationView(APIView):
    @extend_schema(summary="Your vacation and its allowance", responses=VacationSerializer)
    def get(self, request: Request) -> Response:
        return Response(VacationSerializer(signed_in(request)).data)

    @extend_schema(
        summary="Stop your clocks", request=VacationRequestSerializer, responses=VacationSerializer
    )
    def post(self, request: Request) -> Response:
        body = body_of(request, VacationRequestSerializer)
        return Response(VacationSerializer(vacations.start_vacation(player=signed_in(request), **body)).data)

    @extend_schema(summary="Come back", responses={200: VacationSerializer})
    def delete(self, request: Request) -> Response:
        return Response(VacationSerializer(vacations.end_vacation(player_id=signed_in(request).pk)).data)

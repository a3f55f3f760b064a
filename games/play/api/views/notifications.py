"""Muting a game, and the calendar of deadlines."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.notifications import preferences
from games.play import selectors
from games.play.api.serializers.notifications import FeedSerializer, MuteSerializer
from games.play.notices import calendar
from games.players.authentication import signed_in
from games.players.models import Player


def _seated(request: Request, game_id: str) -> Player:
    player = signed_in(request)
    selectors.require_seat(game_id, player)
    return player


class MuteView(APIView):
    @extend_schema(summary="Whether you have muted a game", responses=MuteSerializer)
    def get(self, request: Request, id: str) -> Response:
        return Response(MuteSerializer({"muted": preferences.is_muted(_seated(request, id), id)}).data)

    @extend_schema(summary="Mute a game: no mail and no push", request=None, responses=MuteSerializer)
    def post(self, request: Request, id: str) -> Response:
        preferences.mute(player=_seated(request, id), topic=id)
        return Response(MuteSerializer({"muted": True}).data)

    @extend_schema(summary="Unmute a game", responses={200: MuteSerializer})
    def delete(self, request: Request, id: str) -> Response:
        preferences.unmute(player=_seated(request, id), topic=id)
        return Response(MuteSerializer({"muted": False}).data)


class FeedView(APIView):
    @extend_schema(summary="The address of your calendar of deadlines", responses=FeedSerializer)
    def get(self, request: Request) -> Response:
        return Response(FeedSerializer({"url": calendar.feed_url(signed_in(request))}).data)

    @extend_schema(summary="Give your calendar a new address", request=None, responses=FeedSerializer)
    def post(self, request: Request) -> Response:
        return Response(FeedSerializer({"url": calendar.renew_feed(signed_in(request))}).data)

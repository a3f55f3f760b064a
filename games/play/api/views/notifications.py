from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.notifications import preferences
from games.play.chat.chat_messages import require_seat
from games.play.notices import calendar
from games.players.authentication import signed_in
from games.players.models import Player


class MuteSerializer(serializers.Serializer[Any]):
    muted = serializers.BooleanField()


class FeedSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(help_text="Whoever has it can see your deadlines.")


def _seated(request: Request, game_id: str) -> Player:
    player = signed_in(request)
    require_seat(game_id, player)
    return player


class MuteView(APIView):
    @extend_schema(summary="Whether you have muted a game", responses=MuteSerializer)
    def get(self, request: Request, id: str) -> Response:
        return Response({"muted": preferences.is_muted(_seated(request, id), id)})

    @extend_schema(summary="Mute a game: no mail and no push", request=None, responses=MuteSerializer)
    def post(self, request: Request, id: str) -> Response:
        preferences.mute(player=_seated(request, id), topic=id)
        return Response({"muted": True})

    @extend_schema(summary="Unmute a game", responses={200: MuteSerializer})
    def delete(self, request: Request, id: str) -> Response:
        preferences.unmute(player=_seated(request, id), topic=id)
        return Response({"muted": False})


class FeedView(APIView):
    @extend_schema(summary="The address of your calendar of deadlines", responses=FeedSerializer)
    def get(self, request: Request) -> Response:
        return Response({"url": calendar.feed_url(signed_in(request))})

    @extend_schema(summary="Give your calendar a new address", request=None, responses=FeedSerializer)
    def post(self, request: Request) -> Response:
        return Response({"url": calendar.renew_feed(signed_in(request))})


urlpatterns = [
    path("games/<str:id>/mute", MuteView.as_view(), name="api-game-mute"),
    path("me/calendar", FeedView.as_view(), name="api-calendar"),
]

"""Opens streams. Under another WSGI server an answer ends after its opening, and clients come again."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.utils import OpenApiResponse, PolymorphicProxySerializer, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.notifications import inbox
from games.notifications.api.serializers import NoticeSerializer
from games.play import selectors
from games.players.authentication import signed_in, viewer
from games.players.models import Token
from games.service.api.parsing import query_of
from games.service.limits import client_address
from triapon_site.front.tail import TAIL
from triapon_site.streams import events
from triapon_site.streams.hub import hub
from triapon_site.streams.serializers import (
    BadgesSerializer,
    ChatEventSerializer,
    GameEventSerializer,
    StreamQuery,
    badges_json,
)
from triapon_site.streams.stream import Stream

CONTENT_TYPE = "text/event-stream"
_RETRY = b"retry: 3000\n\n"
# The second keeps nginx from holding events back.
_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}

_EVENT_DATA = PolymorphicProxySerializer(
    "EventData", [GameEventSerializer, ChatEventSerializer, NoticeSerializer, BadgesSerializer], None
)


def _streams(summary: str) -> Callable[[Any], Any]:
    about = "Server-sent events named `game`, `chat`, `notice` or `badges`. The schema is that of their data."
    responses = {(200, CONTENT_TYPE): OpenApiResponse(_EVENT_DATA, about)}
    return extend_schema(summary=summary, parameters=[StreamQuery], responses=responses)


def _open(request: Request, names: str, **covered: Any) -> HttpResponse:
    query, player = query_of(request, StreamQuery), viewer(request)
    token = request.auth if isinstance(request.auth, Token) else None
    stream = Stream(
        names=frozenset(query.get("names", names).split(",")),
        address=client_address(request),
        language=translation.get_language(),
        player=player,
        token_id=token.pk if token else None,
        session_key=request.session.session_key if player and not token else None,
        **covered,
    )
    if tail := request.META.get(TAIL):
        hub.admit(stream, tail)
    events.begin(stream, with_games=query["opening"])
    response = HttpResponse(_RETRY + stream.take_unsent(), content_type=CONTENT_TYPE, headers=_HEADERS)
    if tail:
        hub.follow(stream)
    return response


class OwnEventsView(APIView):
    @_streams("Follow your games, their chat, and your inbox")
    def get(self, request: Request) -> HttpResponse:
        return _open(request, "game,chat,notice")


class GameEventsView(APIView):
    permission_classes = [AllowAny]

    @_streams("Follow a game, and its chat if you have a seat")
    def get(self, request: Request, id: str) -> HttpResponse:
        asker = viewer(request)
        game = selectors.visible_game(id, asker)
        is_onlooker = game.private and all(seat.player != asker for seat in game.seats.all())
        return _open(request, "game,chat", game_id=id, is_onlooker=is_onlooker)


class LobbyEventsView(APIView):
    permission_classes = [AllowAny]

    @_streams("Follow the games with an open seat")
    def get(self, request: Request) -> HttpResponse:
        return _open(request, "game", is_lobby=True)


class BadgesView(APIView):
    @extend_schema(summary="What waits for you, as in the event `badges`", responses=BadgesSerializer)
    def get(self, request: Request) -> Response:
        player = signed_in(request)
        waiting = selectors.waiting_on(player).prefetch_related(None).values_list("pk", flat=True)
        return Response(badges_json(sorted(waiting), inbox.unread(player).count()))

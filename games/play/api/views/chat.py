"""Routes for what only those at the table may see: chat, notes, plans, and one's vacation."""

from typing import Any

from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine import HOLES
from games.play import selectors
from games.play.api.serializers.games import show_time
from games.play.chat import chat_messages
from games.play.clocks import vacations
from games.play.game.state import GameState
from games.play.plans import following, saving
from games.players.authentication import signed_in
from games.players.models import Player
from games.service.api.paging import PageQuery, page_serializer, paged
from games.service.api.parsing import body_of, query_of


class MessageSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    author = serializers.CharField(source="author.username", read_only=True)
    text = serializers.CharField(max_length=chat_messages.MAX_MESSAGE_LENGTH)
    ply = serializers.IntegerField(read_only=True)
    at = serializers.DateTimeField(read_only=True)


class ChatQuery(PageQuery):
    after = serializers.IntegerField(default=0, min_value=0, max_value=2**53, help_text="A message's id.")


class NoteSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(
        max_length=chat_messages.MAX_NOTE_LENGTH, allow_blank=True, trim_whitespace=False
    )


class PlanSerializer(serializers.Serializer[Any]):
    placements = serializers.ListField(
        child=serializers.CharField(), max_length=len(HOLES), default=list, help_text="Holes, best first."
    )
    conditions = serializers.ListField(
        child=serializers.JSONField(),
        default=list,
        help_text='Branches such as `{"if": ["e3-e4", "any"], "then": "c1-c2", "next": […]}`.',
    )
    ply = serializers.IntegerField(min_value=0, default=None, allow_null=True)


class VacationRequestSerializer(serializers.Serializer[Any]):
    until = serializers.DateTimeField(default=None, allow_null=True, help_text="Left out: all that is left.")


class VacationSerializer(serializers.Serializer[Any]):
    until = serializers.DateTimeField(allow_null=True)
    allowance_seconds = serializers.IntegerField()


class ChatView(APIView):
    @extend_schema(
        summary="The table's chat, oldest first",
        parameters=[ChatQuery],
        responses=page_serializer(MessageSerializer),
    )
    def get(self, request: Request, id: str) -> Response:
        said = chat_messages.chat_of(game_id=id, player=signed_in(request))
        said = said.filter(pk__gt=query_of(request, ChatQuery)["after"])
        return paged(request, said, ["id"], MessageSerializer().to_representation)

    @extend_schema(
        summary="Say something to the table", request=MessageSerializer, responses={201: MessageSerializer}
    )
    def post(self, request: Request, id: str) -> Response:
        message = chat_messages.say(
            game_id=id, player=signed_in(request), **body_of(request, MessageSerializer)
        )
        return Response(MessageSerializer(message).data, status=201)


class NoteView(APIView):
    @extend_schema(summary="Your private note on a game", responses=NoteSerializer)
    def get(self, request: Request, id: str) -> Response:
        return Response({"text": chat_messages.note_of(game_id=id, player=signed_in(request))})

    @extend_schema(summary="Replace your note", request=NoteSerializer, responses=NoteSerializer)
    def put(self, request: Request, id: str) -> Response:
        body = body_of(request, NoteSerializer)
        chat_messages.save_note(game_id=id, player=signed_in(request), **body)
        return Response(body)


def _plan_response(state: GameState, player: Player) -> Response:
    return Response({**following.plan_of(state.seat_of(player)), "ply": state.game.ply})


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


def _vacation_response(player: Player) -> Response:
    left = vacations.allowance_left(player, timezone.now())
    return Response({"until": show_time(player.away_until), "allowance_seconds": int(left.total_seconds())})


class VacationView(APIView):
    @extend_schema(summary="Your vacation and its allowance", responses=VacationSerializer)
    def get(self, request: Request) -> Response:
        return _vacation_response(signed_in(request))

    @extend_schema(
        summary="Stop your clocks", request=VacationRequestSerializer, responses=VacationSerializer
    )
    def post(self, request: Request) -> Response:
        body = body_of(request, VacationRequestSerializer)
        return _vacation_response(vacations.start_vacation(player=signed_in(request), **body))

    @extend_schema(summary="Come back", responses={200: VacationSerializer})
    def delete(self, request: Request) -> Response:
        return _vacation_response(vacations.end_vacation(player_id=signed_in(request).pk))


urlpatterns = [
    path("games/<str:id>/chat", ChatView.as_view(), name="api-game-chat"),
    path("games/<str:id>/note", NoteView.as_view(), name="api-game-note"),
    path("games/<str:id>/plan", PlanView.as_view(), name="api-game-plan"),
    path("me/vacation", VacationView.as_view(), name="api-vacation"),
]

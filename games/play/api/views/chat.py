"""A game's chat, and each player's private note on it."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.play.api.serializers.chat import ChatQuery, MessageSerializer, NoteSerializer
from games.play.chat import chat_messages, notes
from games.players.authentication import signed_in
from games.service.api.paging import page_serializer, paged
from games.service.api.parsing import body_of, query_of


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
        text = notes.note_of(game_id=id, player=signed_in(request))
        return Response(NoteSerializer({"text": text}).data)

    @extend_schema(summary="Replace your note", request=NoteSerializer, responses=NoteSerializer)
    def put(self, request: Request, id: str) -> Response:
        body = body_of(request, NoteSerializer)
        notes.save_note(game_id=id, player=signed_in(request), **body)
        return Response(NoteSerializer(body).data)

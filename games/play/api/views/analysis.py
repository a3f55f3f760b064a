"""Routes for analysis: positions, imported records, hints and reviews."""

import re
from collections.abc import Mapping
from typing import IO, Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine import COLOURS, NAMES, History, Position, Replay, Variant, legal_moves, names
from games.engine.record import MAX_ENTRIES, Record
from games.engine.triads import crossed_runs, runs_of
from games.play import selectors
from games.play.analysis import advice
from games.play.api.views.lobby import VARIANTS
from games.play.api.serializers.games import LETTERS, ResultSerializer, show_result
from games.play.game import records
from games.play.models import Review
from games.players.authentication import signed_in, viewer
from games.service.api.fields import Choice
from games.service.api.parsing import JsonParser, body_of, read_body, read_json
from games.service.problems import NotFound

_PENDING = {"Retry-After": "1"}


class LineSerializer(serializers.Serializer[Any]):
    position = serializers.CharField(
        default="", allow_blank=True, allow_null=True, help_text="Default: the start."
    )
    variant = Choice(VARIANTS, default=Variant.STANDARD.value, help_text="Used when there is no `position`.")
    moves = serializers.ListField(
        child=serializers.CharField(allow_blank=True), max_length=MAX_ENTRIES, default=list, allow_null=True
    )


class TriadSerializer(serializers.Serializer[Any]):
    colour = serializers.ChoiceField(LETTERS)
    size = serializers.ChoiceField(["short", "medium", "long"])
    holes = serializers.ListField(child=serializers.CharField())
    crossed = serializers.BooleanField()


class PositionSerializer(serializers.Serializer[Any]):
    position = serializers.CharField()
    legal_moves = serializers.ListField(child=serializers.CharField())
    triads = TriadSerializer(many=True)
    vulnerable = serializers.ListField(child=serializers.CharField())
    over = serializers.BooleanField()
    result = ResultSerializer(allow_null=True)


class RecordTextSerializer(serializers.Serializer[Any]):
    record = serializers.CharField(trim_whitespace=False, allow_blank=True, default="")


class RecordSerializer(PositionSerializer):
    headers = serializers.DictField(child=serializers.CharField(allow_blank=True))
    start = serializers.CharField()
    moves = serializers.ListField(child=serializers.CharField(), help_text="Less any that were taken back.")


class HintSerializer(serializers.Serializer[Any]):
    position = serializers.CharField()
    move = serializers.CharField(allow_null=True, help_text="Null with 202: repeat the request.")


class ReviewSerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    review = serializers.DictField(allow_null=True, help_text="Null with 202: ask again.")


def _replayed(request: Request) -> History:
    body = body_of(request, LineSerializer)
    start = (
        Position.from_text(body["position"]) if body["position"] else Position.start(Variant(body["variant"]))
    )
    return Replay.from_moves(start, body["moves"] or []).history


def _show_position(history: History) -> dict[str, object]:
    position, result = history.position, history.result
    crossed = crossed_runs(position.marbles)
    triads = [
        {
            "colour": colour.letter,
            "size": run.size.label,
            "holes": [NAMES[hole] for hole in run.holes],
            "crossed": run in crossed,
        }
        for colour in COLOURS
        for run in runs_of(position.marbles[colour])
    ]
    return {
        "position": str(position),
        "legal_moves": [] if result else [str(move) for move in legal_moves(position)],
        "triads": triads,
        "vulnerable": names(position.vulnerable),
        "over": result is not None,
        "result": show_result(result),
    }


class PositionsView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The position after some moves", request=LineSerializer, responses=PositionSerializer, auth=[]
    )
    def post(self, request: Request) -> Response:
        return Response(_show_position(_replayed(request)))


class RecordParser(JsonParser):
    """Takes `{"record": …}`, or the file itself."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        body = read_body(stream)
        return read_json(body) if re.match(rb'\s*\{\s*"', body) else {"record": records.decode_file(body)}


class RecordsView(APIView):
    permission_classes = [AllowAny]
    parser_classes = [RecordParser]

    @extend_schema(
        summary="Read a record, sent as JSON or as the file itself; stores nothing",
        request=RecordTextSerializer,
        responses=RecordSerializer,
        auth=[],
    )
    def post(self, request: Request) -> Response:
        record = Record.from_text(body_of(request, RecordTextSerializer)["record"])
        moves = [str(entry) for _, entry in record.replay.line]
        read = {"headers": record.headers, "start": str(record.start), "moves": moves}
        return Response(read | _show_position(record.replay.history))


class HintsView(APIView):
    @extend_schema(
        summary="The bot's choice in a position",
        request=LineSerializer,
        responses={200: HintSerializer, 202: HintSerializer},
    )
    def post(self, request: Request) -> Response:
        hint = advice.ask_for_hint(history=_replayed(request), player=signed_in(request))
        shown = {"position": hint.position, "move": hint.move or None}
        return Response(shown) if hint.move else Response(shown, status=202, headers=_PENDING)


def _review_response(review: Review) -> Response:
    shown = {"game": review.game_id, "review": review.findings}
    return Response(shown) if review.findings else Response(shown, status=202, headers=_PENDING)


class ReviewView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(
        summary="A finished game's review", responses={200: ReviewSerializer, 202: ReviewSerializer}
    )
    def get(self, request: Request, id: str) -> Response:
        review = advice.review_of(selectors.visible_game(id, viewer(request)), viewer(request))
        if review is None:
            raise NotFound("nobody has asked for a review of this game: POST here to do so")
        return _review_response(review)

    @extend_schema(
        summary="Ask for a review", request=None, responses={200: ReviewSerializer, 202: ReviewSerializer}
    )
    def post(self, request: Request, id: str) -> Response:
        return _review_response(advice.ask_for_review(game_id=id, player=signed_in(request)))


urlpatterns = [
    path("positions", PositionsView.as_view(), name="api-positions"),
    path("records", RecordsView.as_view(), name="api-records"),
    path("hints", HintsView.as_view(), name="api-hints"),
    path("games/<str:id>/review", ReviewView.as_view(), name="api-game-review"),
]

"""Positions, imported records, hints and reviews."""

from dataclasses import replace

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine import Ending, History, Position, Replay, Variant
from games.engine.record import choose_record, split_records
from games.play import selectors
from games.play.analysis import advice
from games.play.analysis.positions import PositionAnalysis, RecordAnalysis, resumed
from games.play.api.parsers import RecordParser
from games.play.api.serializers.analysis import (
    HintSerializer,
    LineSerializer,
    PositionSerializer,
    RecordChoiceSerializer,
    RecordSerializer,
    RecordTextSerializer,
    ReviewSerializer,
)
from games.play.models import Review
from games.players.authentication import signed_in, viewer
from games.service.api.parsing import body_of, query_of
from games.service.problems import NotFound
from games.text.refusals import api as refusals

_PENDING = {"Retry-After": "1"}


def _replayed(request: Request) -> History:
    body = body_of(request, LineSerializer)
    start = (
        Position.from_text(body["position"]) if body["position"] else Position.start(Variant(body["variant"]))
    )
    before = resumed(start, Ending(body["ending"]), body["capturers"])
    after = Replay.from_moves(start, body["moves"] or [], ending=before.ending).history
    return replace(after, capturers=before.capturers + after.capturers)


class PositionsView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The position after some moves", request=LineSerializer, responses=PositionSerializer, auth=[]
    )
    def post(self, request: Request) -> Response:
        return Response(PositionSerializer(PositionAnalysis(_replayed(request), viewer(request))).data)


class RecordsView(APIView):
    permission_classes = [AllowAny]
    parser_classes = [RecordParser]

    @extend_schema(
        summary="Read a record, sent as JSON or as the file itself; stores nothing",
        parameters=[RecordChoiceSerializer],
        request=RecordTextSerializer,
        responses=RecordSerializer,
        auth=[],
    )
    def post(self, request: Request) -> Response:
        asked = query_of(request, RecordChoiceSerializer) | body_of(request, RecordTextSerializer)
        games = split_records(asked["record"])
        record = choose_record(games, asked.get("game"))
        return Response(RecordSerializer(RecordAnalysis(record, viewer(request), len(games))).data)


class HintsView(APIView):
    @extend_schema(
        summary="The bot's choice in a position, and why",
        request=LineSerializer,
        responses={200: HintSerializer, 202: HintSerializer},
    )
    def post(self, request: Request) -> Response:
        hint = advice.ask_for_hint(history=_replayed(request), player=signed_in(request))
        shown = HintSerializer(hint).data
        return Response(shown) if hint.move else Response(shown, status=202, headers=_PENDING)


def _review_response(review: Review) -> Response:
    shown = ReviewSerializer(review).data
    return Response(shown) if review.findings else Response(shown, status=202, headers=_PENDING)


class ReviewView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(
        summary="A finished game's review", responses={200: ReviewSerializer, 202: ReviewSerializer}
    )
    def get(self, request: Request, id: str) -> Response:
        review = advice.review_of(selectors.visible_game(id, viewer(request)), viewer(request))
        if review is None:
            raise NotFound(refusals.NO_REVIEW)
        return _review_response(review)

    @extend_schema(
        summary="Ask for a review", request=None, responses={200: ReviewSerializer, 202: ReviewSerializer}
    )
    def post(self, request: Request, id: str) -> Response:
        return _review_response(advice.ask_for_review(game_id=id, player=signed_in(request)))

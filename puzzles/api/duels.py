"""The endgame trainer's routes. Each request carries the position, so none needs an account."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine import Position
from games.players.authentication import viewer
from games.service.api.fields import Choice
from games.service.api.parsing import body_of, query_of
from puzzles import trainer
from puzzles.api.views import PublicView
from puzzles.trainer import USUAL_LENGTH, WIN_LENGTHS, Aim, Status


class NextDuelQuery(serializers.Serializer[Any]):
    aim = Choice([Aim.WIN.value, Aim.DRAW.value], default=Aim.WIN.value)
    moves = serializers.IntegerField(
        min_value=WIN_LENGTHS[0], max_value=WIN_LENGTHS[-1], default=USUAL_LENGTH, help_text="Of a win."
    )


class DuelPositionSerializer(serializers.Serializer[Any]):
    position = serializers.CharField(help_text="Three marbles against three. You are the colour to move.")


class DuelMoveSerializer(DuelPositionSerializer):
    move = serializers.CharField(allow_blank=True)


class DuelSerializer(serializers.Serializer[Any]):
    position = serializers.CharField(help_text="Send it back with your move.")
    aim = serializers.ChoiceField(
        [aim.value for aim in Aim], allow_null=True, help_text="What best play gets. Null once it is over."
    )
    moves = serializers.IntegerField(
        allow_null=True, help_text="Yours: to the end with best play, or until the draw is held."
    )
    task = serializers.CharField()


class DuelRoundSerializer(serializers.Serializer[Any]):
    outcome = serializers.ChoiceField([status.value for status in Status], source="status")
    move = serializers.CharField(help_text="Yours, in full notation.")
    reply = serializers.CharField(allow_null=True)
    duel = DuelSerializer(help_text="After the reply.")
    explanation = serializers.CharField()


class DuelHintSerializer(serializers.Serializer[Any]):
    move = serializers.CharField()
    text = serializers.CharField()


def _duel(request: Request, body: dict[str, Any]) -> trainer.Duel:
    return trainer.resume(Position.from_text(body["position"]), viewer(request))


class NextDuelView(PublicView):
    @extend_schema(
        summary="A won or drawn duel to train on", parameters=[NextDuelQuery], responses=DuelSerializer
    )
    def get(self, request: Request) -> Response:
        return Response(DuelSerializer(trainer.deal(**query_of(request, NextDuelQuery))).data)


class DuelMovesView(PublicView):
    @extend_schema(
        summary="Move in a duel, against perfect play",
        request=DuelMoveSerializer,
        responses=DuelRoundSerializer,
    )
    def post(self, request: Request) -> Response:
        body = body_of(request, DuelMoveSerializer)
        return Response(DuelRoundSerializer(trainer.play(_duel(request, body), body["move"])).data)


class DuelHintsView(PublicView):
    @extend_schema(
        summary="A best move in a duel", request=DuelPositionSerializer, responses=DuelHintSerializer
    )
    def post(self, request: Request) -> Response:
        duel = _duel(request, body_of(request, DuelPositionSerializer))
        return Response(DuelHintSerializer(trainer.hint(duel)).data)

"""A game as a record or a picture."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from games import drawing
from games.engine import Move, Position, read_entry
from games.play import selectors
from games.play.game import records
from games.players.authentication import viewer
from games.service.limits import PICTURES, asker


def _board(request: Request, game_id: str) -> tuple[Position, list[Move]]:
    """The position, and the last two moves for as far back as they are plain moves."""
    game = selectors.visible_game(game_id, viewer(request))
    marks: list[Move] = []
    for entry in map(read_entry, game.moves[-2:]):
        marks = [*marks, entry] if isinstance(entry, Move) else []
    return Position.from_text(game.position), marks


class RecordView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The record, in the manner of PGN", responses={(200, "text/plain"): OpenApiTypes.STR}
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        game = selectors.visible_game(id, viewer(request))
        headers = {"Content-Disposition": f'inline; filename="triapon-{game.pk}.txt"'}
        return HttpResponse(
            records.record_of(game), content_type="text/plain; charset=utf-8", headers=headers
        )


class SvgView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="The board as SVG", responses={(200, "image/svg+xml"): OpenApiTypes.BINARY})
    def get(self, request: Request, id: str) -> HttpResponse:
        position, marks = _board(request, id)
        return HttpResponse(drawing.board_svg(position, marks=marks), content_type="image/svg+xml")


class PngView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="The board as PNG", responses={(200, "image/png"): OpenApiTypes.BINARY})
    def get(self, request: Request, id: str) -> HttpResponse:
        position, marks = _board(request, id)
        PICTURES.spend(asker(request))
        return HttpResponse(drawing.board_png(position, marks=marks), content_type="image/png")

"""Exporting a search, and statistics."""

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.play import selectors
from games.play.api.game_json import game_json
from games.play.api.serializers import archive as serializers
from games.play.api.serializers.archive import NDJSON, HeadToHeadSerializer
from games.play.archive import export, sitters, statistics
from games.play.archive.search import GameSearch
from games.play.game import records
from games.play.models import Game
from games.players import accounts
from games.players.api.serializers import RatingChangeSerializer
from games.players.authentication import signed_in, viewer
from games.service.api.paging import PageQuery, page_serializer, paged
from games.service.api.parsing import query_of
from games.service.limits import asker

_UNTIL = OpenApiParameter(
    "Triapon-Until",
    OpenApiTypes.DATETIME,
    OpenApiParameter.HEADER,
    description="As the next export's `finished_after`, it misses no game and repeats none.",
    response=[200],
)
_EXACT = "%Y-%m-%dT%H:%M:%S.%fZ"


def search_of(request: Request, query: dict[str, object]) -> GameSearch:
    return serializers.search_from(query, signed_in(request) if query["my_turn"] else viewer(request))


class ExportView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="All the games of a search, in order of finishing: records, or a game's JSON a line",
        parameters=[serializers.ExportQuery, _UNTIL],
        responses={(200, "text/plain"): OpenApiTypes.STR, (200, NDJSON): OpenApiTypes.STR},
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        query = query_of(request, serializers.ExportQuery)
        search = search_of(request, query)
        is_json = request.get_preferred_type(["text/plain", NDJSON]) == NDJSON
        is_json = query["format"] == "ndjson" if "format" in query else is_json

        def as_record(game: Game) -> bytes:
            return f"{records.record_of(game)}\n".encode()

        def as_line(game: Game) -> bytes:
            # To the microsecond, so that a download which broke off can go on from its last line.
            ended_at = game.ended_at and game.ended_at.strftime(_EXACT)
            return b"%s\n" % JSONRenderer().render(game_json(game, search.viewer) | {"ended_at": ended_at})

        until = export.settled_until(search)
        headers = {
            "Content-Type": NDJSON if is_json else "text/plain; charset=utf-8",
            "Content-Disposition": f'attachment; filename="triapon-games.{"ndjson" if is_json else "txt"}"',
            "Triapon-Until": until.strftime(_EXACT),
            "Vary": "Accept",
        }
        pieces = export.stream(search, until, asker(request), as_line if is_json else as_record)
        return StreamingHttpResponse(pieces, headers=headers)


class StatisticsView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="A player's places, captures and pace, and their results against another",
        parameters=[serializers.StatisticsQuery],
        responses=serializers.StatisticsSerializer,
    )
    def get(self, request: Request, name: str) -> Response:
        query, reader = query_of(request, serializers.StatisticsQuery), viewer(request)
        player, against = signed_in(request) if name.lower() == "me" else accounts.find_player(name), None
        if "against" in query:
            (other,) = sitters.find([query["against"]], reader)
            against = HeadToHeadSerializer(statistics.head_to_head(player, other, reader)).data
        shown = serializers.StatisticsSerializer(statistics.statistics_of(player, reader)).data
        return Response({**shown, "against": against})


class RatingHistoryView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="A player's rating changes, newest first",
        parameters=[PageQuery],
        responses=page_serializer(RatingChangeSerializer),
    )
    def get(self, request: Request, name: str) -> Response:
        changes = statistics.rating_changes_of(accounts.find_player(name), viewer(request))
        return paged(request, changes, ["-id"], lambda change: RatingChangeSerializer(change).data)


class RivalsView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="How each two of its seats have fared against each other",
        responses=page_serializer(HeadToHeadSerializer),
    )
    def get(self, request: Request, id: str) -> Response:
        pairs = statistics.rivalries_in(selectors.visible_game(id, viewer(request)), viewer(request))
        return Response({"results": HeadToHeadSerializer(pairs, many=True).data, "next": None})

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine import Colour
from games.play.api.game_json import game_json
from games.players.authentication import signed_in, viewer
from games.players.models import Player
from games.service.api.paging import PageQuery, page_serializer, paged
from games.service.api.parsing import body_of, query_of
from games.tournaments import creation, directing, entries, exports, selectors
from games.tournaments.api import serializers
from games.tournaments.api.serializers import TournamentSerializer
from games.tournaments.models import Table, Tournament
from games.tournaments.standings import standings

Handler = TypeVar("Handler", bound=Callable[..., Any])


def _answers_with_tournament(summary: str, body: Any = None) -> Callable[[Handler], Handler]:
    return extend_schema(summary=summary, request=body, responses=TournamentSerializer)


def _lists(summary: str, item: Any, query: Any = None) -> Callable[[Handler], Handler]:
    return extend_schema(
        summary=summary, parameters=[query] if query else [], responses=page_serializer(item)
    )


def _find(request: Request, tournament_id: str) -> Tournament:
    return selectors.visible_tournament(tournament_id, viewer(request))


def _shown(request: Request, tournament_id: str, status: int = 200) -> Response:
    """After an act that was allowed, even if that act, a withdrawal, has made the asker an outsider."""
    found = selectors.described(viewer(request)).get(pk=tournament_id)
    return Response(TournamentSerializer(found).data, status=status)


class _View(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]


class TournamentsView(_View):
    @_lists("Tournaments, newest first", TournamentSerializer, serializers.TournamentsQuery)
    def get(self, request: Request) -> Response:
        query, found = query_of(request, serializers.TournamentsQuery), selectors.listed(viewer(request))
        if "status" in query:
            found = found.filter(status=query["status"])
        if "club" in query:
            found = found.filter(club__slug__iexact=query["club"])
        for key, narrow in (("player", selectors.entered_by), ("winner", selectors.won_by)):
            if name := query.get(key):
                player = signed_in(request) if name.lower() == "me" else Player.objects.named(name).first()
                found = narrow(found, player) if player else found.none()
        return paged(request, found, selectors.NEWEST_FIRST, lambda each: TournamentSerializer(each).data)

    @extend_schema(
        summary="Announce a tournament, which you direct",
        request=serializers.NewTournamentSerializer,
        responses={201: TournamentSerializer},
    )
    def post(self, request: Request) -> Response:
        body = body_of(request, serializers.NewTournamentSerializer)
        created = creation.create_tournament(
            director=signed_in(request),
            announcement=serializers.announcement_from(body),
            club_slug=body.get("club") or "",
        )
        return _shown(request, created.pk, 201)


class TournamentView(_View):
    @_answers_with_tournament("A tournament")
    def get(self, request: Request, id: str) -> Response:
        return Response(TournamentSerializer(_find(request, id)).data)


class EntrantsView(_View):
    @_lists("Its players and reserves, as they entered", serializers.EntrantSerializer, PageQuery)
    def get(self, request: Request, id: str) -> Response:
        found = selectors.entries(_find(request, id))
        return paged(request, found, ["id"], lambda entry: serializers.EntrantSerializer(entry).data)


class GamesView(_View):
    @_lists(
        "Its games, by round and table",
        serializers.TournamentGameSerializer,
        serializers.TournamentGamesQuery,
    )
    def get(self, request: Request, id: str) -> Response:
        query, tables = (
            query_of(request, serializers.TournamentGamesQuery),
            selectors.tables(_find(request, id)),
        )
        if "round" in query:
            tables = tables.filter(round=query["round"])

        def show(table: Table) -> dict[str, Any]:
            return game_json(table.game, viewer(request)) | {"round": table.round, "table": table.number}

        return paged(request, tables, selectors.TABLE_ORDER, show)


class StandingsView(_View):
    @_lists("Its standings, best first, on one page", serializers.TournamentStandingSerializer)
    def get(self, request: Request, id: str) -> Response:
        rows = map(
            serializers.TournamentStandingSerializer().to_representation, standings(_find(request, id))
        )
        return Response({"results": list(rows), "next": None})


class CrossTableView(_View):
    @_lists("Its standings, with each player's results", serializers.CrossTableRowSerializer)
    def get(self, request: Request, id: str) -> Response:
        rows = standings(_find(request, id))
        shape = serializers.CrossTableRowSerializer(
            context={"names": {row.entry.pk: row.entry.name for row in rows}}
        )
        return Response({"results": list(map(shape.to_representation, rows)), "next": None})


class StandingsCsvView(_View):
    @extend_schema(summary="Its standings as CSV", responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, id: str) -> HttpResponse:
        tournament = _find(request, id)
        headers = {"Content-Disposition": f'attachment; filename="triapon-tournament-{tournament.pk}.csv"'}
        return HttpResponse(exports.standings_csv(tournament), "text/csv; charset=utf-8", headers=headers)


class LogView(_View):
    @_lists("What its director has done, newest first", serializers.ActSerializer, PageQuery)
    def get(self, request: Request, id: str) -> Response:
        acts = selectors.log(_find(request, id))
        return paged(request, acts, ["-id"], lambda act: serializers.ActSerializer(act).data)


class JoinView(_View):
    @_answers_with_tournament("Enter it", serializers.JoinTournamentSerializer)
    def post(self, request: Request, id: str) -> Response:
        body = body_of(request, serializers.JoinTournamentSerializer)
        entries.join(tournament_id=id, player=signed_in(request), as_reserve=body["reserve"])
        return _shown(request, id)


class WithdrawView(_View):
    @_answers_with_tournament("Leave it: caretakers take your seats")
    def post(self, request: Request, id: str) -> Response:
        entries.withdraw(tournament_id=id, player=signed_in(request))
        return _shown(request, id)


class StartView(_View):
    @_answers_with_tournament("Director: start it now")
    def post(self, request: Request, id: str) -> Response:
        directing.start(tournament_id=id, director=signed_in(request))
        return _shown(request, id)


class TimeView(_View):
    @_answers_with_tournament("Director: add time to a clock", serializers.AddedTimeSerializer)
    def post(self, request: Request, id: str) -> Response:
        body = body_of(request, serializers.AddedTimeSerializer)
        letter, game_id = body.pop("colour"), body.pop("game")
        colour = Colour.from_letter(letter) if letter else None
        directing.add_time(
            tournament_id=id, director=signed_in(request), game_id=game_id, colour=colour, **body
        )
        return _shown(request, id)


class ExtendView(_View):
    @_answers_with_tournament("Director: put off the round's end", serializers.ExtensionSerializer)
    def post(self, request: Request, id: str) -> Response:
        body = body_of(request, serializers.ExtensionSerializer)
        directing.extend(tournament_id=id, director=signed_in(request), **body)
        return _shown(request, id)


class ReplaceView(_View):
    @_answers_with_tournament(
        "Director: replace a player who has not moved", serializers.ReplacementSerializer
    )
    def post(self, request: Request, id: str) -> Response:
        body = body_of(request, serializers.ReplacementSerializer)
        names = {"name": body["player"], "substitute_name": body["substitute"]}
        directing.replace(tournament_id=id, director=signed_in(request), reason=body["reason"], **names)
        return _shown(request, id)


class CorrectView(_View):
    @_answers_with_tournament("Director: correct a game's result", serializers.CorrectionSerializer)
    def post(self, request: Request, id: str) -> Response:
        body = body_of(request, serializers.CorrectionSerializer)
        directing.correct(tournament_id=id, director=signed_in(request), game_id=body.pop("game"), **body)
        return _shown(request, id)


class CancelView(_View):
    @_answers_with_tournament("Director: cancel it", serializers.ActReasonSerializer)
    def post(self, request: Request, id: str) -> Response:
        body = body_of(request, serializers.ActReasonSerializer)
        directing.cancel(tournament_id=id, director=signed_in(request), **body)
        return _shown(request, id)

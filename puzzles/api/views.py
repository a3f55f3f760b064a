"""The puzzle routes: finding a puzzle, solving it, and a player's results."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import drawing
from games.players.authentication import signed_in, viewer
from games.service.api.paging import PageQuery, page_serializer, paged
from games.service.api.parsing import body_of, query_of
from games.service.limits import PICTURES, asker
from games.service.problems import NotFound
from games.text.refusals import puzzles as refusals
from puzzles import selectors
from puzzles.api.serializers import (
    CourseSerializer,
    DailyPuzzleSerializer,
    DayQuery,
    HintRequestSerializer,
    HistoryQuery,
    NextQuery,
    PeriodQuery,
    PuzzleAttemptSerializer,
    PuzzleDashboardSerializer,
    PuzzleHintSerializer,
    PuzzlePendingSerializer,
    PuzzleReportSerializer,
    PuzzleSerializer,
    PuzzleShareSerializer,
    PuzzleSolutionSerializer,
    PuzzleStreakSerializer,
    PuzzleThemeSerializer,
    PuzzleVerdictSerializer,
    PuzzleVoteSerializer,
    ShareQuery,
    SolutionRequestSerializer,
    ThemeQuery,
    ZoneQuery,
)
from puzzles.catalog import daily, days
from puzzles.explanations.themes import Theme
from puzzles.proofs.lookup import Pending
from puzzles.solving import attempts, course, reports, results, sharing, streaks
from puzzles.solving.dashboard import dashboard_of
from puzzles.solving.visitors import reader_of


class PublicView(APIView):
    permission_classes = [AllowAny]


class DailyView(PublicView):
    @extend_schema(summary="A day's puzzle", parameters=[DayQuery], responses=DailyPuzzleSerializer)
    def get(self, request: Request) -> Response:
        player, query = viewer(request), query_of(request, DayQuery)
        day = query.get("date") or days.today_for(reader_of(request, query.get("time_zone")))
        puzzle = daily.puzzle_of(day)
        return Response(DailyPuzzleSerializer(selectors.viewed_by(player, puzzle, day)).data)


class ArchiveView(PublicView):
    @extend_schema(
        summary="The daily puzzles up to today, newest first",
        parameters=[PageQuery, ZoneQuery],
        responses=page_serializer(DailyPuzzleSerializer),
    )
    def get(self, request: Request) -> Response:
        reader = reader_of(request, query_of(request, ZoneQuery).get("time_zone"))
        rows, serialize = selectors.archive_with_attempts(reader), DailyPuzzleSerializer().to_representation
        return paged(request, rows, selectors.ARCHIVE_ORDER, lambda row: serialize(selectors.viewed_day(row)))


class NextView(PublicView):
    @extend_schema(
        summary="An unseen puzzle near your rating", parameters=[NextQuery], responses=PuzzleSerializer
    )
    def get(self, request: Request) -> Response:
        puzzle = selectors.next_puzzle(reader_of(request), **query_of(request, NextQuery))
        return Response(PuzzleSerializer(puzzle).data)


class RetryView(APIView):
    @extend_schema(
        summary="The puzzle that you failed longest ago",
        parameters=[ThemeQuery],
        responses=PuzzleSerializer,
    )
    def get(self, request: Request) -> Response:
        player = signed_in(request)
        puzzle = selectors.next_failure(player, **query_of(request, ThemeQuery))
        return Response(PuzzleSerializer(selectors.viewed_by(player, puzzle)).data)


class ThemesView(PublicView):
    @extend_schema(summary="The themes", responses=page_serializer(PuzzleThemeSerializer), auth=[])
    def get(self, request: Request) -> Response:
        return Response({"results": PuzzleThemeSerializer(list(Theme), many=True).data, "next": None})


class CourseView(PublicView):
    @extend_schema(summary="The course, with your progress", responses=CourseSerializer)
    def get(self, request: Request) -> Response:
        return Response(CourseSerializer(course.course_of(reader_of(request))).data)


class StreaksView(PublicView):
    @extend_schema(
        summary="Start a streak: ever harder puzzles, until a wrong move or a hint",
        request=None,
        responses={201: PuzzleStreakSerializer},
    )
    def post(self, request: Request) -> Response:
        streaks.NEW_STREAKS.spend(asker(request))
        return Response(PuzzleStreakSerializer(streaks.start(reader_of(request))).data, status=201)


class CurrentStreakView(PublicView):
    @extend_schema(summary="The streak that you can resume", responses=PuzzleStreakSerializer)
    def get(self, request: Request) -> Response:
        if streak := streaks.to_resume(reader_of(request)):
            return Response(PuzzleStreakSerializer(streak).data)
        raise NotFound(refusals.NO_STREAK_TO_RESUME())


class StreakView(PublicView):
    @extend_schema(summary="A streak of yours", responses=PuzzleStreakSerializer)
    def get(self, request: Request, id: str) -> Response:
        return Response(PuzzleStreakSerializer(streaks.own_streak(id, reader_of(request))).data)


class PuzzleView(PublicView):
    @extend_schema(summary="A puzzle, without its solution", responses=PuzzleSerializer)
    def get(self, request: Request, id: str) -> Response:
        player = viewer(request)
        puzzle = selectors.visible_puzzle(id, player)
        return Response(PuzzleSerializer(selectors.viewed_by(player, puzzle)).data)


class SvgView(PublicView):
    @extend_schema(summary="A puzzle's board as SVG", responses={(200, "image/svg+xml"): OpenApiTypes.BINARY})
    def get(self, request: Request, id: str) -> HttpResponse:
        position = selectors.visible_puzzle(id, viewer(request)).start().position
        return HttpResponse(drawing.board_svg(position), content_type="image/svg+xml")


class PngView(PublicView):
    @extend_schema(summary="A puzzle's board as PNG", responses={(200, "image/png"): OpenApiTypes.BINARY})
    def get(self, request: Request, id: str) -> HttpResponse:
        position = selectors.visible_puzzle(id, viewer(request)).start().position
        PICTURES.spend(asker(request))
        return HttpResponse(drawing.board_png(position), content_type="image/png")


def _context(request: Request, puzzle_id: str, body: dict[str, Any]) -> attempts.AttemptContext:
    reader = reader_of(request)
    streak = streaks.own_streak(body["streak"], reader) if body.get("streak") else None
    puzzle = selectors.visible_puzzle(puzzle_id, viewer(request))
    return attempts.AttemptContext(puzzle, reader, streak, body["retry"], body["course"])


class ProofView(PublicView):
    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Pending):
            answer = PuzzlePendingSerializer({"detail": refusals.PROOF_PENDING()})
            return Response(answer.data, status=202, headers={"Retry-After": "1"})
        return super().handle_exception(exc)


class AttemptsView(ProofView):
    @extend_schema(
        summary="Try your moves",
        request=PuzzleAttemptSerializer,
        responses={200: PuzzleVerdictSerializer, 202: PuzzlePendingSerializer},
    )
    def post(self, request: Request, id: str) -> Response:
        body = body_of(request, PuzzleAttemptSerializer)
        verdict = attempts.attempt(_context(request, id, body), body["moves"])
        return Response(PuzzleVerdictSerializer(verdict).data)


class HintsView(ProofView):
    @extend_schema(
        summary="A hint; it ends the rated attempt, as a failure",
        request=HintRequestSerializer,
        responses={200: PuzzleHintSerializer, 202: PuzzlePendingSerializer},
    )
    def post(self, request: Request, id: str) -> Response:
        body = body_of(request, HintRequestSerializer)
        hint = attempts.hint(_context(request, id, body), body["moves"], level=body["level"])
        return Response(PuzzleHintSerializer(hint).data)


class SolutionView(PublicView):
    @extend_schema(
        summary="Give up and see the solution; it ends the rated attempt, as a failure",
        request=SolutionRequestSerializer,
        responses=PuzzleSolutionSerializer,
    )
    def post(self, request: Request, id: str) -> Response:
        solution = attempts.give_up(_context(request, id, body_of(request, SolutionRequestSerializer)))
        return Response(PuzzleSolutionSerializer(solution).data)


class VoteView(APIView):
    @extend_schema(
        summary="Vote on a puzzle that you have tried",
        request=PuzzleVoteSerializer,
        responses=PuzzleSerializer,
    )
    def post(self, request: Request, id: str) -> Response:
        player = signed_in(request)
        puzzle = selectors.visible_puzzle(id, player)
        results.vote(player=player, puzzle=puzzle, value=body_of(request, PuzzleVoteSerializer)["vote"])
        return Response(PuzzleSerializer(selectors.viewed_by(player, puzzle)).data)


class ReportsView(PublicView):
    @extend_schema(
        summary="Report a puzzle to the curators",
        request=PuzzleReportSerializer,
        responses={201: PuzzleReportSerializer},
    )
    def post(self, request: Request, id: str) -> Response:
        player, said = viewer(request), body_of(request, PuzzleReportSerializer)
        puzzle = selectors.visible_puzzle(id, player)
        report = reports.report(player=player, asker=asker(request), puzzle=puzzle, **said)
        return Response(PuzzleReportSerializer(report).data, status=201)


class ShareView(PublicView):
    @extend_schema(
        summary="A spoiler-free result to share", parameters=[ShareQuery], responses=PuzzleShareSerializer
    )
    def get(self, request: Request, id: str) -> Response:
        player = viewer(request)
        puzzle = selectors.visible_puzzle(id, player)
        text = sharing.share_text(puzzle, reader_of(request), **query_of(request, ShareQuery))
        return Response(PuzzleShareSerializer({"text": text}).data)


class DashboardView(APIView):
    @extend_schema(
        summary="Your puzzle rating, streaks and results by theme",
        parameters=[PeriodQuery],
        responses=PuzzleDashboardSerializer,
    )
    def get(self, request: Request) -> Response:
        dashboard = dashboard_of(signed_in(request), query_of(request, PeriodQuery)["days"])
        return Response(PuzzleDashboardSerializer(dashboard).data)


class HistoryView(APIView):
    @extend_schema(
        summary="The puzzles that you have tried, newest first",
        parameters=[HistoryQuery],
        responses=page_serializer(PuzzleSerializer),
    )
    def get(self, request: Request) -> Response:
        select = selectors.failures if query_of(request, HistoryQuery)["to_retry"] else selectors.history
        rows, serialize = select(signed_in(request)), PuzzleSerializer().to_representation
        return paged(
            request,
            rows,
            selectors.HISTORY_ORDER,
            lambda row: serialize(selectors.ViewedPuzzle(row.puzzle, row)),
        )

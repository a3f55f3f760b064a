"""Routes that give a puzzle to solve."""

from typing import Any

from django.db.models import Prefetch
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import drawing
from games.play.api.exports import PICTURES
from games.players.authentication import signed_in, viewer
from games.service.api.fields import Choice
from games.service.api.paging import PageQuery, page_serializer, paged
from games.service.api.parsing import query_of
from games.service.limits import Limit, asker
from puzzles import selectors
from puzzles.api.serializers import (
    KINDS,
    DailyPuzzleSerializer,
    PuzzleSerializer,
    PuzzleStreakSerializer,
    ThemeField,
    show_day,
    show_puzzle,
    show_run,
    show_to,
)
from puzzles.catalog import daily, days
from puzzles.explanations.themes import Theme
from puzzles.models import Attempt, Daily
from puzzles.solving import streaks

STREAKS = Limit("new streaks", 120, 3600)


class DayQuery(serializers.Serializer[Any]):
    date = serializers.DateField(required=False, help_text="Default: today, in your time zone.")


class ThemeQuery(serializers.Serializer[Any]):
    theme = ThemeField(required=False)


class NextQuery(ThemeQuery):
    kind = Choice(KINDS, required=False)
    rating = serializers.IntegerField(
        min_value=0, max_value=4000, required=False, help_text="Default: yours."
    )


class PuzzleThemeSerializer(serializers.Serializer[Any]):
    theme = serializers.CharField(source="value")
    name = serializers.CharField(source="label")
    description = serializers.CharField()


class OpenView(APIView):
    permission_classes = [AllowAny]


class DailyView(OpenView):
    @extend_schema(summary="A day's puzzle", parameters=[DayQuery], responses=DailyPuzzleSerializer)
    def get(self, request: Request) -> Response:
        player = viewer(request)
        day = query_of(request, DayQuery).get("date") or days.today_for(player)
        puzzle = daily.puzzle_of(day)
        return Response(show_day(day, puzzle, selectors.attempt_of(player, puzzle)))


class ArchiveView(OpenView):
    @extend_schema(
        summary="The daily puzzles up to today, newest first",
        parameters=[PageQuery],
        responses=page_serializer(DailyPuzzleSerializer),
    )
    def get(self, request: Request) -> Response:
        player = viewer(request)
        own = Attempt.objects.filter(player=player) if player else Attempt.objects.none()
        rows = selectors.archive(player).prefetch_related(Prefetch("puzzle__attempts", own))

        def show(row: Daily) -> object:
            return show_day(row.date, row.puzzle, next(iter(row.puzzle.attempts.all()), None))

        return paged(request, rows, selectors.ARCHIVE_ORDER, show)


class NextView(OpenView):
    @extend_schema(
        summary="An unseen puzzle near your rating", parameters=[NextQuery], responses=PuzzleSerializer
    )
    def get(self, request: Request) -> Response:
        return Response(show_puzzle(selectors.next_puzzle(viewer(request), **query_of(request, NextQuery))))


class RetryView(APIView):
    @extend_schema(
        summary="The puzzle that you failed longest ago",
        parameters=[ThemeQuery],
        responses=PuzzleSerializer,
    )
    def get(self, request: Request) -> Response:
        player = signed_in(request)
        return Response(show_to(player, selectors.next_failure(player, **query_of(request, ThemeQuery))))


class ThemesView(OpenView):
    @extend_schema(summary="The themes", responses=page_serializer(PuzzleThemeSerializer), auth=[])
    def get(self, request: Request) -> Response:
        return Response({"results": PuzzleThemeSerializer(list(Theme), many=True).data, "next": None})


class StreaksView(OpenView):
    @extend_schema(
        summary="Start a streak: ever harder puzzles, until a wrong move or a hint",
        request=None,
        responses={201: PuzzleStreakSerializer},
    )
    def post(self, request: Request) -> Response:
        STREAKS.spend(asker(request))
        return Response(show_run(streaks.start(viewer(request))), status=201)


class StreakView(OpenView):
    @extend_schema(summary="A streak of yours", responses=PuzzleStreakSerializer)
    def get(self, request: Request, id: str) -> Response:
        return Response(show_run(streaks.own_run(id, viewer(request))))


class PuzzleView(OpenView):
    @extend_schema(summary="A puzzle, without its solution", responses=PuzzleSerializer)
    def get(self, request: Request, id: str) -> Response:
        player = viewer(request)
        return Response(show_to(player, selectors.visible_puzzle(id, player)))


class SvgView(OpenView):
    @extend_schema(summary="A puzzle's board as SVG", responses={(200, "image/svg+xml"): OpenApiTypes.BINARY})
    def get(self, request: Request, id: str) -> HttpResponse:
        position = selectors.visible_puzzle(id, viewer(request)).start().position
        return HttpResponse(drawing.board_svg(position), content_type="image/svg+xml")


class PngView(OpenView):
    @extend_schema(summary="A puzzle's board as PNG", responses={(200, "image/png"): OpenApiTypes.BINARY})
    def get(self, request: Request, id: str) -> HttpResponse:
        position = selectors.visible_puzzle(id, viewer(request)).start().position
        PICTURES.spend(asker(request))
        return HttpResponse(drawing.board_png(position), content_type="image/png")


urlpatterns = [
    path("puzzles/daily", DailyView.as_view()),
    path("puzzles/archive", ArchiveView.as_view()),
    path("puzzles/next", NextView.as_view()),
    path("puzzles/retry", RetryView.as_view()),
    path("puzzles/themes", ThemesView.as_view()),
    path("puzzles/streaks", StreaksView.as_view()),
    path("puzzles/streaks/<str:id>", StreakView.as_view()),
    path("puzzles/<str:id>", PuzzleView.as_view()),
    path("puzzles/<str:id>/board.svg", SvgView.as_view()),
    path("puzzles/<str:id>/board.png", PngView.as_view()),
]

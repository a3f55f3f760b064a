"""Routes for a player's own results."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.players.authentication import signed_in
from games.players.models import Player
from games.search.prover.goal import Kind
from games.service.api.paging import PageQuery, page_serializer, paged
from games.service.api.parsing import query_of
from puzzles import selectors
from puzzles.api.serializers import PuzzleSerializer, show_puzzle
from puzzles.catalog import days
from puzzles.explanations.themes import Theme
from puzzles.solving.dashboard import Tally, dashboard_of


class PeriodQuery(serializers.Serializer[Any]):
    days = serializers.IntegerField(min_value=1, max_value=36500, default=90)


class HistoryQuery(PageQuery):
    to_retry = serializers.BooleanField(default=False)


class PuzzleRatingSerializer(serializers.Serializer[Any]):
    value = serializers.IntegerField()
    deviation = serializers.IntegerField()
    attempts = serializers.IntegerField()


class DailyStreakSerializer(serializers.Serializer[Any]):
    days = serializers.IntegerField()
    best = serializers.IntegerField()
    solved_today = serializers.BooleanField()


class PuzzleTallySerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="The `theme` or `kind` to ask for.")
    name = serializers.CharField()
    attempts = serializers.IntegerField()
    solved = serializers.IntegerField(help_text="At the first try.")
    to_retry = serializers.IntegerField()
    performance = serializers.IntegerField(allow_null=True)


class PuzzleDashboardSerializer(serializers.Serializer[Any]):
    rating = PuzzleRatingSerializer()
    daily_streak = DailyStreakSerializer()
    best_streak = serializers.IntegerField(help_text="In streak mode.")
    days = serializers.IntegerField(help_text="The period of the tallies.")
    total = PuzzleTallySerializer()
    themes = PuzzleTallySerializer(many=True)
    kinds = PuzzleTallySerializer(many=True)


def show_solver(player: Player) -> dict[str, Any]:
    solver, today = selectors.solver_of(player), days.today_for(player)
    is_done = solver.last_day is not None and solver.last_day >= today
    return {
        "rating": {
            "value": round(solver.rating),
            "deviation": round(solver.deviation),
            "attempts": solver.plays,
        },
        "daily_streak": {"days": solver.days_on(today), "best": solver.best_days, "solved_today": is_done},
        "best_streak": solver.best_run,
    }


def _show_tally(key: str, name: str, tally: Tally) -> dict[str, Any]:
    counts = {field: getattr(tally, field) for field in ("attempts", "solved", "to_retry", "performance")}
    return {"key": key, "name": name} | counts


def show_dashboard(player: Player, period: int = 90) -> dict[str, Any]:
    board = dashboard_of(player, period)
    return show_solver(player) | {
        "days": period,
        "total": _show_tally("all", "All", board.total),
        "themes": [_show_tally(theme.value, theme.label, board.themes[theme]) for theme in Theme],
        "kinds": [_show_tally(kind.value, kind.title(), board.kinds[kind]) for kind in Kind],
    }


class DashboardView(APIView):
    @extend_schema(
        summary="Your puzzle rating, streaks and results by theme",
        parameters=[PeriodQuery],
        responses=PuzzleDashboardSerializer,
    )
    def get(self, request: Request) -> Response:
        return Response(show_dashboard(signed_in(request), query_of(request, PeriodQuery)["days"]))


class HistoryView(APIView):
    @extend_schema(
        summary="The puzzles that you have tried, newest first",
        parameters=[HistoryQuery],
        responses=page_serializer(PuzzleSerializer),
    )
    def get(self, request: Request) -> Response:
        select = selectors.failures if query_of(request, HistoryQuery)["to_retry"] else selectors.history
        attempts = select(signed_in(request))
        return paged(request, attempts, selectors.HISTORY_ORDER, lambda one: show_puzzle(one.puzzle, one))


urlpatterns = [
    path("puzzles/dashboard", DashboardView.as_view()),
    path("puzzles/history", HistoryView.as_view()),
]

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs import selectors as clubs
from games.players.authentication import signed_in, viewer
from games.service.api.paging import PageQuery, page_serializer, paged
from games.service.api.parsing import body_of
from puzzles.clubs import weekly
from puzzles.models import Attempt


class ClubPuzzleChoiceSerializer(serializers.Serializer[Any]):
    puzzle = serializers.CharField(
        max_length=200,
        default="",
        allow_blank=True,
        help_text="Its id. Left out, one that suits the members.",
    )


class ClubSolverSerializer(serializers.Serializer[Attempt]):
    player = serializers.CharField(source="player.username")
    at = serializers.DateTimeField(source="solved_at")
    first_try = serializers.SerializerMethodField(help_text="Without a wrong move or a hint.")

    def get_first_try(self, attempt: Attempt) -> bool:
        return attempt.result == Attempt.Result.SOLVED


class ClubPuzzleSerializer(serializers.Serializer[weekly.Week]):
    week = serializers.DateField(source="monday", help_text="Its Monday.")
    puzzle = serializers.CharField(source="puzzle.pk", help_text="Solve it under `/puzzles`.")
    position = serializers.CharField(source="puzzle.position")
    task = serializers.CharField(source="puzzle.task")
    solved_by = ClubSolverSerializer(source="solved", many=True)


class ClubPuzzlesView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(
        summary="Members: its weekly puzzles, latest first, with who solved them",
        parameters=[PageQuery],
        responses=page_serializer(ClubPuzzleSerializer),
    )
    def get(self, request: Request, slug: str) -> Response:
        club = clubs.members_club(slug, viewer(request))
        page = paged(request, club.puzzles.all(), weekly.LATEST_FIRST, lambda row: row).data
        shown = ClubPuzzleSerializer().to_representation
        return Response(page | {"results": list(map(shown, weekly.weeks(club, page["results"])))})

    @extend_schema(
        summary="Organiser: set this week's puzzle, and mail it",
        request=ClubPuzzleChoiceSerializer,
        responses=ClubPuzzleSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        wanted = body_of(request, ClubPuzzleChoiceSerializer)["puzzle"]
        week = weekly.choose(slug=slug, organiser=signed_in(request), puzzle_id=wanted)
        return Response(ClubPuzzleSerializer(week).data)


urlpatterns = [path("clubs/<str:slug>/puzzles", ClubPuzzlesView.as_view(), name="api-club-puzzles")]

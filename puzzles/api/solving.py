"""Routes for solving one puzzle."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.players.authentication import signed_in, viewer
from games.search.prover.goal import MAX_WITHIN
from games.service.api.parsing import body_of, query_of
from puzzles import selectors
from puzzles.api.catalog import OpenView
from puzzles.api.serializers import (
    PuzzleResultSerializer,
    PuzzleSerializer,
    PuzzleStreakSerializer,
    show_result,
    show_run,
    show_to,
    words,
)
from puzzles.explanations import texts
from puzzles.proofs.lookup import Pending
from puzzles.solving import attempts, results, sharing, streaks
from puzzles.solving.attempts import Sitting, Standing


def _moves(**options: Any) -> serializers.ListField:
    child = serializers.CharField(allow_blank=True)
    return serializers.ListField(child=child, max_length=MAX_WITHIN, help_text="Your own, so far.", **options)


class PuzzleSittingSerializer(serializers.Serializer[Any]):
    streak = serializers.CharField(max_length=16, required=False, allow_null=True, allow_blank=True)


class PuzzleAttemptSerializer(PuzzleSittingSerializer):
    moves = _moves(min_length=1)
    retry = serializers.BooleanField(
        default=False, help_text="Solving it takes it off your failures at once."
    )


class PuzzleHintWishSerializer(PuzzleSittingSerializer):
    moves = _moves(default=list)
    level = serializers.IntegerField(min_value=1, max_value=2, default=1, help_text="1: marble. 2: move.")


class PuzzleStandingSerializer(serializers.Serializer[Any]):
    rated = serializers.BooleanField(help_text="This request ended your rated attempt.")
    mine = PuzzleResultSerializer(allow_null=True, help_text="Null for visitors, and with `correct`.")
    streak = PuzzleStreakSerializer(allow_null=True)


class PuzzleVerdictSerializer(PuzzleStandingSerializer):
    status = serializers.ChoiceField(["correct", "solved", "wrong"])
    moves = words(help_text="Yours in full notation, up to the first wrong one.")
    replies = words(help_text="To the last of them: the most stubborn defence, or the refutation.")
    position = serializers.CharField(help_text="After the replies.")
    explanation = serializers.CharField(allow_null=True, help_text="Why it is solved, or wrong.")
    themes = words(allow_null=True, help_text="Once it is solved.")


class PuzzleHintSerializer(PuzzleStandingSerializer):
    marble = serializers.CharField(allow_null=True, help_text="Null for a placement or a pass.")
    move = serializers.CharField(allow_null=True, help_text="At level 2.")
    text = serializers.CharField()


class PuzzleSolutionSerializer(PuzzleStandingSerializer):
    solution = words(help_text="One full line, with all players' moves.")
    explanation = serializers.CharField()
    themes = words()


class PuzzlePendingSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()


class PuzzleVoteSerializer(serializers.Serializer[Any]):
    vote = serializers.IntegerField(min_value=-1, max_value=1, help_text="0 takes it back.")


class ShareQuery(serializers.Serializer[Any]):
    """How it went, for visitors. A signed-in player's own record is used instead."""

    misses = serializers.IntegerField(min_value=0, default=0)
    hints = serializers.IntegerField(min_value=0, default=0)
    solved = serializers.BooleanField(default=True, source="is_solved")


class PuzzleShareSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()


def _sitting(request: Request, puzzle_id: str, body: dict[str, Any]) -> Sitting:
    player = viewer(request)
    run = streaks.own_run(body["streak"], player) if body.get("streak") else None
    return Sitting(selectors.visible_puzzle(puzzle_id, player), player, run, body.get("retry", False))


def _answer(shown: dict[str, Any], standing: Standing) -> Response:
    mine = show_result(standing.attempt) if standing.attempt else None
    streak = show_run(standing.run) if standing.run else None
    return Response(shown | {"rated": standing.is_rated, "mine": mine, "streak": streak})


class ProvedView(OpenView):
    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Pending):
            detail = "the proof is being computed: repeat the request"
            return Response({"detail": detail}, status=202, headers={"Retry-After": "1"})
        return super().handle_exception(exc)


class AttemptsView(ProvedView):
    @extend_schema(
        summary="Try your moves",
        request=PuzzleAttemptSerializer,
        responses={200: PuzzleVerdictSerializer, 202: PuzzlePendingSerializer},
    )
    def post(self, request: Request, id: str) -> Response:
        body = body_of(request, PuzzleAttemptSerializer)
        sitting = _sitting(request, id, body)
        turns, standing = attempts.attempt(sitting, body["moves"])
        last, explanation = turns[-1], None
        if last.status == "wrong":
            explanation = texts.why_it_fails(last.before, last.answer)
        elif last.status == "solved":
            line = [move for turn in turns for move in (turn.answer.move, *turn.answer.replies)]
            explanation = texts.why_it_works(turns[0].before, line)
        shown = {
            "status": last.status,
            "moves": [str(turn.answer.move) for turn in turns],
            "replies": [str(reply) for reply in last.answer.replies],
            "position": str(last.after.position),
            "explanation": explanation,
            "themes": sitting.puzzle.themes.split() if last.status == "solved" else None,
        }
        return _answer(shown, standing)


class HintsView(ProvedView):
    @extend_schema(
        summary="A hint; it ends the rated attempt, as a failure",
        request=PuzzleHintWishSerializer,
        responses={200: PuzzleHintSerializer, 202: PuzzlePendingSerializer},
    )
    def post(self, request: Request, id: str) -> Response:
        body = body_of(request, PuzzleHintWishSerializer)
        move, standing = attempts.hint(_sitting(request, id, body), body["moves"])
        marble, text = attempts.first_hint(move)
        if body["level"] == 1:
            return _answer({"marble": marble, "move": None, "text": text}, standing)
        return _answer({"marble": marble, "move": str(move), "text": f"Play {move}."}, standing)


class SolutionView(OpenView):
    @extend_schema(
        summary="Give up and see the solution; it ends the rated attempt, as a failure",
        request=PuzzleSittingSerializer,
        responses=PuzzleSolutionSerializer,
    )
    def post(self, request: Request, id: str) -> Response:
        sitting = _sitting(request, id, body_of(request, PuzzleSittingSerializer))
        puzzle = sitting.puzzle
        shown = {
            "solution": puzzle.solution.split(),
            "explanation": texts.why_it_works(puzzle.start(), puzzle.line()),
            "themes": puzzle.themes.split(),
        }
        return _answer(shown, attempts.give_up(sitting))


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
        return Response(show_to(player, puzzle))


class ShareView(OpenView):
    @extend_schema(
        summary="A spoiler-free result to share", parameters=[ShareQuery], responses=PuzzleShareSerializer
    )
    def get(self, request: Request, id: str) -> Response:
        player = viewer(request)
        puzzle = selectors.visible_puzzle(id, player)
        return Response({"text": sharing.share_text(puzzle, player, **query_of(request, ShareQuery))})


urlpatterns = [
    path("puzzles/<str:id>/attempts", AttemptsView.as_view()),
    path("puzzles/<str:id>/hints", HintsView.as_view()),
    path("puzzles/<str:id>/solution", SolutionView.as_view()),
    path("puzzles/<str:id>/vote", VoteView.as_view()),
    path("puzzles/<str:id>/share", ShareView.as_view()),
]

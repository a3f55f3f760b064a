"""How puzzles look in the API. The themes are a clue, so they show only once the solution is known."""

import re
from datetime import date
from typing import Any

from rest_framework import serializers

from games.players.models import Player
from games.search.prover.goal import Kind
from games.service.api.fields import Choice
from puzzles import selectors
from puzzles.explanations.themes import Theme
from puzzles.models import Attempt, Puzzle, Run

KINDS = [kind.value for kind in Kind]
THEMES = [theme.value for theme in Theme]


def words(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class ThemeField(Choice):
    """A theme by its name or its label: `double-threat`, `double_threat`, `Double threat`."""

    def __init__(self, **options: Any) -> None:
        super().__init__(THEMES, **options)

    def to_internal_value(self, data: Any) -> Any:
        spoken = re.sub(r"[\s_-]+", " ", str(data)).strip().lower()
        named = (theme.value for theme in Theme if spoken in (theme.replace("-", " "), theme.label.lower()))
        return super().to_internal_value(next(named, data))


class GoalSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(KINDS)
    count = serializers.IntegerField(help_text="Captures to make; 1 to eliminate, 0 to defend or win.")
    within = serializers.IntegerField(help_text="The solver's own moves.")


class PuzzleResultSerializer(serializers.Serializer[Any]):
    result = serializers.ChoiceField(Attempt.Result.values, help_text="Of the first, rated try.")
    at = serializers.DateTimeField()
    rating = serializers.IntegerField(help_text="Yours, after it.")
    change = serializers.IntegerField()
    solved = serializers.BooleanField(help_text="At any try.")
    to_retry = serializers.BooleanField()
    vote = serializers.IntegerField()


class PuzzleSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    position = serializers.CharField()
    goal = GoalSerializer()
    task = serializers.CharField(help_text="The goal in words.")
    title = serializers.CharField(allow_blank=True)
    rating = serializers.IntegerField()
    plays = serializers.IntegerField()
    votes = serializers.IntegerField()
    retired = serializers.BooleanField()
    themes = words(allow_null=True, help_text="Null until you have solved it or given up.")
    game = serializers.CharField(
        allow_null=True, help_text="The game it is from; null as long as `themes` is."
    )
    mine = PuzzleResultSerializer(allow_null=True)


class DailyPuzzleSerializer(PuzzleSerializer):
    date = serializers.DateField()


class PuzzleStreakSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(
        help_text="Send it as `streak` with each attempt, hint and look at a solution."
    )
    length = serializers.IntegerField()
    over = serializers.BooleanField()
    puzzle = PuzzleSerializer(help_text="The one to solve now, or the last.")


def show_result(attempt: Attempt) -> dict[str, Any]:
    return {
        "result": attempt.result,
        "at": serializers.DateTimeField().to_representation(attempt.at),
        "rating": round(attempt.rating),
        "change": attempt.change,
        "solved": attempt.solved_at is not None,
        "to_retry": attempt.failed_at is not None,
        "vote": attempt.vote,
    }


def show_puzzle(puzzle: Puzzle, attempt: Attempt | None = None) -> dict[str, Any]:
    is_known = attempt is not None and attempt.knows_solution
    return {
        "id": puzzle.pk,
        "position": puzzle.position,
        "goal": {"kind": puzzle.kind, "count": puzzle.count, "within": puzzle.within},
        "task": puzzle.task,
        "title": puzzle.title,
        "rating": round(puzzle.rating),
        "plays": puzzle.plays,
        "votes": puzzle.votes,
        "retired": puzzle.status == Puzzle.Status.RETIRED,
        "themes": puzzle.themes.split() if is_known else None,
        "game": puzzle.game_id if is_known and puzzle.game_id else None,
        "mine": show_result(attempt) if attempt else None,
    }


def show_to(viewer: Player | None, puzzle: Puzzle) -> dict[str, Any]:
    return show_puzzle(puzzle, selectors.attempt_of(viewer, puzzle))


def show_day(day: date, puzzle: Puzzle, attempt: Attempt | None) -> dict[str, Any]:
    return {"date": day.isoformat()} | show_puzzle(puzzle, attempt)


def show_run(run: Run) -> dict[str, Any]:
    return {"id": run.pk, "length": run.length, "over": run.is_over, "puzzle": show_puzzle(run.puzzle)}

"""What the puzzle routes read and answer. A component's name in the schema is public, and stays."""

from typing import Any
from zoneinfo import ZoneInfo

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from games.players.accounts import read_time_zone
from games.search.prover.goal import MAX_WITHIN, Kind
from games.service.api.fields import Choice
from games.service.api.paging import PageQuery
from puzzles.api.lines import PuzzleLineSerializer
from puzzles.explanations.themes import Theme
from puzzles.models import MAX_REPORT_LENGTH, Attempt, Puzzle, PuzzleReport
from puzzles.selectors import MAX_RATING, ViewedPuzzle
from puzzles.solving.dashboard import DEFAULT_DAYS, MAX_DAYS

KINDS = [kind.value for kind in Kind]


def _strings(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


def _moves(**options: Any) -> serializers.ListField:
    child = serializers.CharField(allow_blank=True)
    return serializers.ListField(child=child, max_length=MAX_WITHIN, help_text="Your own, so far.", **options)


class RoundedField(serializers.IntegerField):
    def to_representation(self, value: float) -> int:
        return round(value)


class ThemeField(Choice):
    def __init__(self, **options: Any) -> None:
        super().__init__([theme.value for theme in Theme], **options)

    def to_internal_value(self, data: Any) -> Any:
        theme = Theme.from_text(str(data))
        return super().to_internal_value(theme.value if theme else data)


# Query strings


class ZoneQuery(serializers.Serializer[Any]):
    time_zone = serializers.CharField(required=False, help_text="For visitors, such as Pacific/Auckland.")

    def validate_time_zone(self, text: str) -> ZoneInfo:
        return ZoneInfo(read_time_zone(text))


class DayQuery(ZoneQuery):
    date = serializers.DateField(required=False, help_text="Default: today, in your time zone.")


class ThemeQuery(serializers.Serializer[Any]):
    theme = ThemeField(required=False)


class NextQuery(ThemeQuery):
    kind = Choice(KINDS, required=False)
    rating = serializers.IntegerField(
        min_value=0, max_value=MAX_RATING, required=False, help_text="Default: yours."
    )


class PeriodQuery(serializers.Serializer[Any]):
    days = serializers.IntegerField(min_value=1, max_value=MAX_DAYS, default=DEFAULT_DAYS)


class HistoryQuery(PageQuery):
    to_retry = serializers.BooleanField(default=False)


class ShareQuery(serializers.Serializer[Any]):
    """How it went, for visitors. A signed-in player's own record is used instead."""

    misses = serializers.IntegerField(min_value=0, default=0)
    hints = serializers.IntegerField(min_value=0, default=0)
    solved = serializers.BooleanField(default=True, source="is_solved")


# Request bodies


class InStreakSerializer(serializers.Serializer[Any]):
    streak = serializers.CharField(max_length=16, required=False, allow_null=True, allow_blank=True)
    course = serializers.BooleanField(default=False, help_text="As a step of the course, it is not rated.")
    retry = serializers.BooleanField(
        default=False, help_text="A solve takes it off your failures at once; after a failure it rests."
    )


@extend_schema_serializer(component_name="PuzzleSitting")
class SolutionRequestSerializer(InStreakSerializer):
    pass


class PuzzleAttemptSerializer(InStreakSerializer):
    moves = _moves(min_length=1)


@extend_schema_serializer(component_name="PuzzleHintWish")
class HintRequestSerializer(InStreakSerializer):
    moves = _moves(default=list)
    level = serializers.IntegerField(min_value=1, max_value=2, default=1, help_text="1: marble. 2: move.")


class PuzzleVoteSerializer(serializers.Serializer[Any]):
    vote = serializers.IntegerField(min_value=-1, max_value=1, help_text="0 takes it back.")


class PuzzleReportSerializer(serializers.Serializer[Any]):
    reason = Choice(PuzzleReport.Reason.values)
    text = serializers.CharField(
        max_length=MAX_REPORT_LENGTH, default="", allow_blank=True, help_text="Needed with `other`."
    )
    status = serializers.CharField(read_only=True, help_text="`open`, `upheld` or `dismissed`.")
    at = serializers.DateTimeField(read_only=True)


# Answers


class PuzzleThemeSerializer(serializers.Serializer[Any]):
    theme = serializers.CharField(source="value")
    name = serializers.CharField(source="label")
    description = serializers.CharField()


class GoalSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(KINDS)
    count = serializers.IntegerField(help_text="Captures to make; 1 to eliminate, 0 to defend or win.")
    within = serializers.IntegerField(help_text="The solver's own moves.")


class PuzzleResultSerializer(serializers.Serializer[Any]):
    result = serializers.ChoiceField(Attempt.Result.values, help_text="Of the first try.")
    outcome = serializers.ChoiceField(
        Attempt.Outcome.values, help_text="Of all tries. Copying the solution is `not_solved`."
    )
    rated = serializers.BooleanField(source="is_rated", help_text="Whether the first try was.")
    at = serializers.DateTimeField()
    rating = RoundedField(help_text="Yours, after it.")
    change = serializers.IntegerField()
    solved = serializers.BooleanField(source="is_solved", help_text="At any try.")
    to_retry = serializers.BooleanField(source="is_to_retry")
    vote = serializers.IntegerField()


class PuzzleSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="puzzle.pk")
    position = serializers.CharField(source="puzzle.position")
    goal = GoalSerializer(source="puzzle.goal")
    task = serializers.CharField(source="puzzle.task", help_text="The goal in words.")
    title = serializers.CharField(source="puzzle.title", allow_blank=True)
    rating = RoundedField(source="puzzle.rating")
    rating_estimated = serializers.BooleanField(
        source="puzzle.is_rating_estimated", help_text="Model-estimated: no rated attempt has moved it yet."
    )
    plays = serializers.IntegerField(source="puzzle.plays")
    votes = serializers.IntegerField(source="puzzle.votes")
    retired = serializers.BooleanField(source="puzzle.is_retired")
    themes = _strings(allow_null=True, help_text="Null until you have solved it or given up.")
    game = serializers.CharField(
        source="game_id", allow_null=True, help_text="The game it is from; null as long as `themes` is."
    )
    mine = PuzzleResultSerializer(source="attempt", allow_null=True)

    def to_representation(self, instance: Puzzle | ViewedPuzzle) -> dict[str, Any]:
        """A bare puzzle shows as to somebody who has not tried it."""
        return super().to_representation(ViewedPuzzle(instance) if isinstance(instance, Puzzle) else instance)


class DailyPuzzleSerializer(PuzzleSerializer):
    date = serializers.DateField(source="day")
    solved_former = serializers.BooleanField(help_text="You solved the puzzle that this one replaced.")


class CourseStepSerializer(serializers.Serializer[Any]):
    theme = serializers.CharField(source="theme.value")
    number = serializers.IntegerField(help_text="Within its theme.")
    done = serializers.BooleanField(source="is_done")
    puzzle = serializers.CharField(source="puzzle.pk", help_text="Its id. Send `course` with each attempt.")
    task = serializers.CharField(source="puzzle.task")
    rating = RoundedField(source="puzzle.rating")


class CourseChapterSerializer(serializers.Serializer[Any]):
    theme = serializers.CharField(source="theme.value")
    name = serializers.CharField(source="theme.label")
    idea = serializers.CharField(help_text="What to look for.")
    steps = CourseStepSerializer(many=True)


class CourseSerializer(serializers.Serializer[Any]):
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    next = CourseStepSerializer(allow_null=True, help_text="The first step that is not done.")
    chapters = CourseChapterSerializer(many=True)


class PuzzleStreakSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(
        help_text="Send it as `streak` with each attempt, hint and look at a solution."
    )
    length = serializers.IntegerField()
    over = serializers.BooleanField(source="is_over")
    puzzle = PuzzleSerializer(help_text="The one to solve now, or the last.")


class RecordedSerializer(serializers.Serializer[Any]):
    rated = serializers.BooleanField(
        source="recorded.is_rated", help_text="This request ended your rated attempt."
    )
    mine = PuzzleResultSerializer(
        source="recorded.attempt", allow_null=True, help_text="Null for visitors, and with `correct`."
    )
    outcome = serializers.ChoiceField(
        Attempt.Outcome.values,
        source="recorded.outcome",
        allow_null=True,
        help_text="As in `mine`, and also for visitors in a browser.",
    )
    streak = PuzzleStreakSerializer(source="recorded.streak", allow_null=True)


class PuzzleVerdictSerializer(RecordedSerializer):
    status = serializers.ChoiceField(["correct", "solved", "wrong"])
    moves = _strings(help_text="Yours in full notation, up to the first wrong one.")
    replies = _strings(help_text="To the last of them: the most stubborn defence, or the refutation.")
    position = serializers.CharField(help_text="After the replies.")
    explanation = serializers.CharField(allow_null=True, help_text="Why it is solved, or wrong.")
    themes = _strings(allow_null=True, help_text="Once it is solved.")
    lines = PuzzleLineSerializer(
        many=True, allow_null=True, help_text="Once it is solved. Yours is the first."
    )


class PuzzleHintSerializer(RecordedSerializer):
    marble = serializers.CharField(allow_null=True, help_text="Null for a placement or a pass.")
    move = serializers.CharField(allow_null=True, help_text="At level 2.")
    text = serializers.CharField()


class PuzzleSolutionSerializer(RecordedSerializer):
    solution = _strings(source="line", help_text="One full line, with all players' moves.")
    explanation = serializers.CharField()
    themes = _strings()
    lines = PuzzleLineSerializer(many=True, help_text="The solution, and then each real defence.")


class PuzzlePendingSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()


class PuzzleShareSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()


class PuzzleRatingSerializer(serializers.Serializer[Any]):
    value = RoundedField(source="rating")
    deviation = RoundedField()
    attempts = serializers.IntegerField(source="plays")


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


class SolverSummarySerializer(serializers.Serializer[Any]):
    rating = PuzzleRatingSerializer(source="solver")
    daily_streak = DailyStreakSerializer()
    best_streak = serializers.IntegerField(source="solver.best_run", help_text="In streak mode.")


class PuzzleDashboardSerializer(SolverSummarySerializer):
    days = serializers.IntegerField(help_text="The period of the tallies.")
    total = PuzzleTallySerializer()
    themes = PuzzleTallySerializer(many=True)
    kinds = PuzzleTallySerializer(many=True)

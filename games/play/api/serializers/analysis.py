from typing import Any

from rest_framework import serializers

from games.engine import Ending, Variant
from games.engine.record import MAX_ENTRIES
from games.play.analysis import findings
from games.play.analysis.positions import COLOUR_LETTERS, PositionAnalysis
from games.play.api.serializers.games import ENDINGS, LETTERS, VARIANTS, ResultSerializer
from games.play.models import Hint
from games.service.api.fields import Choice, Described


class LineSerializer(serializers.Serializer[Any]):
    position = serializers.CharField(
        default="", allow_blank=True, allow_null=True, help_text="Default: the start."
    )
    variant = Choice(VARIANTS, default=Variant.STANDARD.value, help_text="Used when there is no `position`.")
    ending = Choice(ENDINGS, default=Ending.DRAW.value)
    capturers = serializers.RegexField(
        COLOUR_LETTERS,
        default="",
        allow_blank=True,
        help_text="The colour that made each capture before `position`, in order: `rrb`.",
    )
    moves = serializers.ListField(
        child=serializers.CharField(allow_blank=True), max_length=MAX_ENTRIES, default=list, allow_null=True
    )


class TriadSerializer(serializers.Serializer[Any]):
    colour = serializers.ChoiceField(LETTERS, source="colour.letter")
    size = serializers.ChoiceField(["short", "medium", "long"], source="run.size.label")
    holes = serializers.ListField(child=serializers.CharField(), source="hole_names")
    crossed = serializers.BooleanField(source="is_crossed")


class EndgameSerializer(serializers.Serializer[Any]):
    winner = serializers.ChoiceField(
        LETTERS, source="winner.letter", allow_null=True, help_text="Null: a draw."
    )
    plies = serializers.IntegerField(
        allow_null=True, help_text="To an outright win; null if play stops first."
    )


class PositionSerializer(serializers.Serializer[PositionAnalysis]):
    position = serializers.CharField()
    legal_moves = serializers.ListField(child=serializers.CharField())
    triads = TriadSerializer(many=True)
    vulnerable = serializers.ListField(child=serializers.CharField())
    over = serializers.BooleanField(source="is_over")
    result = ResultSerializer(allow_null=True)
    captures = serializers.DictField(child=serializers.IntegerField(), help_text="By colour.")
    repeats = serializers.IntegerField(help_text="How often the position has occurred before.")
    endgame = EndgameSerializer(
        allow_null=True, help_text="Three against three, with best play. Null wherever a hint is refused."
    )


class RecordChoiceSerializer(serializers.Serializer[Any]):
    game = serializers.IntegerField(required=False, help_text="Which game of a file with many, from 1.")


class RecordTextSerializer(RecordChoiceSerializer):
    record = serializers.CharField(trim_whitespace=False, allow_blank=True, default="")


class AnnotatedLineField(Described):
    def shape(self) -> serializers.Serializer[Any]:
        return AnnotatedLineSerializer()

    def to_representation(self, value: Any) -> Any:
        moves = [
            {
                "move": str(node.entry),
                "comment": node.comment,
                "glyphs": node.glyphs,
                "variations": [self.to_representation(variation) for variation in node.variations],
            }
            for node in value.nodes
        ]
        return {"comment": value.comment, "moves": moves}


class AnnotatedMoveSerializer(serializers.Serializer[Any]):
    move = serializers.CharField()
    comment = serializers.CharField(allow_blank=True)
    glyphs = serializers.ListField(child=serializers.IntegerField(), help_text="As in PGN: 1 is !, 2 is ?.")
    variations = serializers.ListField(child=AnnotatedLineField(), help_text="Each replaces this move.")


class AnnotatedLineSerializer(serializers.Serializer[Any]):
    comment = serializers.CharField(allow_blank=True, help_text="Before the first move.")
    moves = AnnotatedMoveSerializer(many=True)


class RecordSerializer(PositionSerializer):
    headers = serializers.DictField(child=serializers.CharField(allow_blank=True), source="record.headers")
    ending = serializers.ChoiceField(ENDINGS, source="record.replay.history.ending")
    start = serializers.CharField(source="record.start")
    moves = serializers.ListField(child=serializers.CharField(), help_text="Less any that were taken back.")
    line = AnnotatedLineField(source="record.line", help_text="`moves`, with comments and variations.")
    record = serializers.CharField(source="record.to_text", help_text="Written out again, with them all.")
    games = serializers.IntegerField(help_text="How many the file holds.")


class NullIfBlank(serializers.CharField):
    def to_representation(self, value: str) -> Any:
        return value or None


class HintSerializer(serializers.Serializer[Any]):
    position = serializers.CharField(source="position_text")
    move = NullIfBlank(allow_null=True, help_text="Null with 202: repeat the request.")
    reason = serializers.SerializerMethodField(help_text="What the move does. Null with 202.")
    line = serializers.SerializerMethodField(help_text="The move, and the best play found after it.")

    def get_reason(self, hint: Hint) -> str | None:
        return str(reason) if (reason := findings.hint_reason(hint)) else None

    def get_line(self, hint: Hint) -> list[str]:
        return findings.hint_line(hint)


class ChancesSerializer(serializers.Serializer[Any]):
    """Each colour's expected share of the point."""

    r = serializers.FloatField()
    y = serializers.FloatField()
    b = serializers.FloatField()


class ReviewNoteSerializer(serializers.Serializer[Any]):
    index = serializers.IntegerField(help_text="The move's place in `line`.")
    colour = serializers.ChoiceField(LETTERS)
    kind = serializers.ChoiceField(["missed_capture", "mistake", "blunder"])
    played = serializers.CharField()
    better = serializers.CharField()
    loss = serializers.FloatField(help_text="The share of the point that it gave away.")
    number = serializers.IntegerField(allow_null=True, help_text="Its round. Null in an outdated review.")
    reason = serializers.CharField(help_text="What it allowed or missed, and what the better move does.")
    played_line = serializers.ListField(child=serializers.CharField(), help_text="It, and best play after.")
    better_line = serializers.ListField(child=serializers.CharField())
    good_moves = serializers.ListField(
        child=serializers.CharField(), help_text="What solves it as an exercise. Blockers are left out."
    )


class ReviewSlipSerializer(ReviewNoteSerializer):
    kind = serializers.ChoiceField(["missed_capture", "bad_placement", "inaccuracy"])


class TurningPointSerializer(serializers.Serializer[Any]):
    index = serializers.IntegerField(help_text="The entry's place in `line`.")
    colour = serializers.ChoiceField(LETTERS, help_text="Who moved, or left.")
    move = serializers.CharField()
    favours = serializers.ChoiceField(LETTERS)
    swing = serializers.FloatField(help_text="By how much it raised that colour's chances.")


class FindingsSerializer(serializers.Serializer[Any]):
    line = serializers.ListField(child=serializers.CharField(), help_text="The moves, less any taken back.")
    chances = ChancesSerializer(many=True, help_text="Before each entry of `line`, and after the last.")
    notes = ReviewNoteSerializer(many=True)
    turning_point = TurningPointSerializer(allow_null=True)
    slips = ReviewSlipSerializer(many=True, help_text="Faults too small for `notes`.")
    worst = serializers.DictField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="By colour, the `index` of up to three notes and slips, the worst first.",
    )


class FindingsField(Described):
    def shape(self) -> serializers.Serializer[Any]:
        return FindingsSerializer()

    def to_representation(self, value: Any) -> Any:
        return findings.to_show(value)


class ReviewSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(source="game_id")
    review = FindingsField(source="findings", allow_null=True, help_text="Null with 202: ask again.")
    outdated = serializers.BooleanField(
        source="is_outdated", help_text="Stored before reviews gave reasons. A POST has it made again."
    )

from typing import Any

from rest_framework import serializers

from games.engine import Ending, Variant
from games.engine.record import MAX_ENTRIES
from games.play.analysis.positions import COLOUR_LETTERS, PositionAnalysis
from games.play.api.serializers.games import ENDINGS, LETTERS, VARIANTS, ResultSerializer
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
    endgame = EndgameSerializer(
        allow_null=True, help_text="Three against three, with best play. Null wherever a hint is refused."
    )


class RecordTextSerializer(serializers.Serializer[Any]):
    record = serializers.CharField(trim_whitespace=False, allow_blank=True, default="")


class RecordSerializer(PositionSerializer):
    headers = serializers.DictField(child=serializers.CharField(allow_blank=True), source="record.headers")
    ending = serializers.ChoiceField(ENDINGS, source="record.replay.history.ending")
    start = serializers.CharField(source="record.start")
    moves = serializers.ListField(child=serializers.CharField(), help_text="Less any that were taken back.")


class NullIfBlank(serializers.CharField):
    def to_representation(self, value: str) -> Any:
        return value or None


class HintSerializer(serializers.Serializer[Any]):
    position = serializers.CharField(source="position_text")
    move = NullIfBlank(allow_null=True, help_text="Null with 202: repeat the request.")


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


class FindingsField(Described):
    def shape(self) -> serializers.Serializer[Any]:
        return FindingsSerializer()


class ReviewSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(source="game_id")
    review = FindingsField(source="findings", allow_null=True, help_text="Null with 202: ask again.")

"""The lines that explain a solution, as the API gives them."""

from typing import Any

from rest_framework import serializers

from puzzles.explanations.lines import LineKind


class PuzzleLineMoveSerializer(serializers.Serializer[Any]):
    move = serializers.CharField()
    colour = serializers.CharField(source="mover.letter")
    note = serializers.CharField(source="told", help_text="What it does.")
    position = serializers.CharField(source="after.position", help_text="After it.")


class PuzzleLineSerializer(serializers.Serializer[Any]):
    role = serializers.ChoiceField(
        [kind.value for kind in LineKind],
        source="kind",
        help_text="`danger` shows how a marble is lost if the key of a defence is missed.",
    )
    title = serializers.CharField()
    explanation = serializers.CharField(help_text="The line in words, from `branch` on.")
    branch = serializers.IntegerField(help_text="The index of the first move that is not the solution's.")
    moves = PuzzleLineMoveSerializer(source="notes", many=True, help_text="From the puzzle's position.")

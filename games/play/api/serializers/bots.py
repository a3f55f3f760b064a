from typing import Any

from rest_framework import serializers


class LevelResultsSerializer(serializers.Serializer[Any]):
    level = serializers.IntegerField()
    games = serializers.IntegerField()
    won = serializers.IntegerField(help_text="First place alone.")
    drawn = serializers.IntegerField(help_text="First place, shared.")
    lost = serializers.IntegerField()


class BotResultsSerializer(serializers.Serializer[Any]):
    levels = LevelResultsSerializer(many=True)
    beaten = serializers.IntegerField(allow_null=True, help_text="The highest level beaten among two bots.")
    suggested = serializers.IntegerField(help_text="The level to try next.")

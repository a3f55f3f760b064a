from typing import Any

from rest_framework import serializers


class MuteSerializer(serializers.Serializer[Any]):
    muted = serializers.BooleanField()


class FeedSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(help_text="Whoever has it can see your deadlines.")

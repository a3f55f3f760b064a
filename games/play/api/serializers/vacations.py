from typing import Any

from django.utils import timezone
from rest_framework import serializers

from games.play.clocks import vacations
from games.players.models import Player


class VacationRequestSerializer(serializers.Serializer[Any]):
    until = serializers.DateTimeField(default=None, allow_null=True, help_text="Left out: all that is left.")


class AllowanceField(serializers.IntegerField):
    def get_attribute(self, instance: Player) -> int:
        return int(vacations.allowance_left(instance, timezone.now()).total_seconds())


class VacationSerializer(serializers.Serializer[Player]):
    until = serializers.DateTimeField(source="away_until", allow_null=True)
    allowance_seconds = AllowanceField()

from typing import Any

from rest_framework import serializers

from games.engine import HOLES


class PlanSerializer(serializers.Serializer[Any]):
    placements = serializers.ListField(
        child=serializers.CharField(), max_length=len(HOLES), default=list, help_text="Holes, best first."
    )
    conditions = serializers.ListField(
        child=serializers.JSONField(),
        default=list,
        help_text='Branches such as `{"if": ["e3-e4", "any"], "then": "c1-c2", "next": […]}`.',
    )
    ply = serializers.IntegerField(min_value=0, default=None, allow_null=True)

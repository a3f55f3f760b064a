from typing import Any

from rest_framework import serializers

from games.engine import HOLES
from games.service.api.fields import Described


class BranchField(Described):
    def shape(self) -> serializers.Serializer[Any]:
        return BranchSerializer()


class BranchSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        # `if` cannot be an attribute's name.
        return {
            "if": serializers.ListField(
                child=serializers.CharField(), help_text="The opponents' moves up to your turn, or `any`."
            ),
            "then": serializers.CharField(help_text="Your answer."),
            "next": serializers.ListField(
                child=BranchField(), required=False, allow_null=True, help_text="For the turn after."
            ),
        }


class PlanSerializer(serializers.Serializer[Any]):
    placements = serializers.ListField(
        child=serializers.CharField(), max_length=len(HOLES), default=list, help_text="Holes, best first."
    )
    conditions = serializers.ListField(
        child=BranchField(),
        default=list,
        help_text='Branches such as `{"if": ["e3-e4", "any"], "then": "c1-c2", "next": […]}`.',
    )
    ply = serializers.IntegerField(min_value=0, default=None, allow_null=True)

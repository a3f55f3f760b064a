"""Serializer fields that read values as people type them."""

from typing import Any

from rest_framework import serializers

from games.text.refusals import requests


class Choice(serializers.ChoiceField):
    """One of a few lower-case words, in any case and with spaces around it."""

    def to_internal_value(self, data: Any) -> Any:
        word = data.strip().lower() if isinstance(data, str) else None
        if word not in self.choices:
            raise serializers.ValidationError(str(requests.CHOOSE(choices=list(self.choices))))
        return word

"""Serializer fields that several apps use."""

from functools import cached_property
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from rest_framework import serializers

from games.text.refusals import requests


class Choice(serializers.ChoiceField):
    """One of a few lower-case words, in any case and with spaces around it."""

    def to_internal_value(self, data: Any) -> Any:
        word = data.strip().lower() if isinstance(data, str) else None
        if word not in self.choices:
            raise serializers.ValidationError(str(requests.CHOOSE(choices=list(self.choices))))
        return word


class Described(serializers.JSONField):
    """JSON that a service checks or builds. The serializer only describes it, and may hold this field."""

    def shape(self) -> serializers.Serializer[Any]:
        raise NotImplementedError

    @cached_property
    def described(self) -> serializers.Serializer[Any]:
        return self.shape()


class DescribedExtension(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = Described
    match_subclasses = True

    def map_serializer_field(self, auto_schema: Any, direction: str) -> Any:
        return auto_schema.resolve_serializer(self.target.shape(), direction).ref

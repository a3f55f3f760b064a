"""Names the fields and filters that a route does not know, or with `Prefer: handling=strict` refuses them.

What a route knows is what it declares to the schema, so this holds for routes that read no body too.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any
from urllib.parse import quote

from django.http import HttpRequest, HttpResponseBase
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers

from games.service.api.fields import Described
from games.service.api.handler import problem_response
from games.service.api.parsing import read_json
from games.service.api.routes import Responder
from games.service.api.schema import Schema
from games.service.problems import Invalid
from games.text import Wording
from games.text.refusals import requests

MOST_NAMED = 20
_LONGEST_NAME = 60
_IGNORED = "triapon.ignored"
_STRICT = re.compile(r'(^|,)\s*handling\s*=\s*"?strict"?\s*($|[,;])', re.IGNORECASE)


def _schema(view_class: Any, method: str) -> Any:
    declared = getattr(getattr(view_class, method.lower()), "kwargs", {})
    schema = declared.get("schema", Schema)()
    schema.view, schema.method = view_class(request=None, kwargs={}), method
    return schema


@cache
def _declared_body(view_class: Any, method: str) -> object:
    """The serializer that `extend_schema` was given as `request`, if any."""
    shape = _schema(view_class, method).get_request_serializer()
    return shape() if isinstance(shape, type) else shape


@cache
def _declared_query(view_class: Any) -> dict[str, bool]:
    """The parameters of its GET, each with whether it may be repeated."""
    known: dict[str, bool] = {}
    for each in _schema(view_class, "GET").get_override_parameters():
        if not isinstance(each, OpenApiParameter):
            known |= {name: isinstance(field, serializers.ListField) for name, field in each().fields.items()}
        elif each.location == OpenApiParameter.QUERY:
            known[each.name] = False
    return known


def _unknown_parameters(request: HttpRequest, known: dict[str, bool]) -> Iterator[str]:
    """Also those with several values, of which only the last counts."""
    for name, values in request.GET.lists():
        if name not in known or (len(set(values)) > 1 and not known[name]):
            yield name


def _unknown(value: object, shape: object, path: str = "") -> Iterator[str]:
    match shape, value:
        case Described(), _:
            yield from _unknown(value, shape.described, path)
        case serializers.Serializer(), dict():
            for name, inner in value.items():
                if name in shape.fields and not shape.fields[name].read_only:
                    yield from _unknown(inner, shape.fields[name], f"{path}{name}.")
                else:
                    yield f"{path}{name}"
        case serializers.ListSerializer() | serializers.ListField(), list():
            for at, inner in enumerate(value):
                yield from _unknown(inner, shape.child, f"{path}{at}.")
        case None, dict():
            yield from value


def _is_strict(request: HttpRequest) -> bool:
    return bool(_STRICT.search(request.headers.get("Prefer", "")))


class UnknownFields:
    def __init__(self, get_response: Responder) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if (names := request.META.get(_IGNORED)) is not None:
            if _is_strict(request):
                response["Preference-Applied"] = "handling=strict"
            elif names:
                response["Triapon-Ignored"] = ", ".join(quote(name, safe="") for name in names)
        return response

    def process_view(self, request: HttpRequest, view: Any, *arguments: object) -> HttpResponseBase | None:
        # Only the API's views have `cls`.
        if not hasattr(getattr(view, "cls", None), str(request.method).lower()):
            return None
        if request.method == "GET" and request.GET and (known := _declared_query(view.cls)):
            found = _unknown_parameters(request, known)
            return _note(request, found, requests.UNKNOWN_PARAMETER, requests.UNKNOWN_PARAMETERS)
        if request.method not in ("POST", "PUT", "PATCH", "DELETE"):
            return None
        try:
            body = read_json(request.body)
        except Invalid:
            # The view refuses it, unless it takes a file or needs no body.
            return None
        found = _unknown(body, _declared_body(view.cls, request.method))
        return _note(request, found, requests.UNKNOWN_FIELD, requests.UNKNOWN_FIELDS)


def _note(
    request: HttpRequest, found: Iterator[str], each: Wording, whole: Wording
) -> HttpResponseBase | None:
    """Keeps the names for the answer's header. Returns the refusal, if the request is strict."""
    names = request.META[_IGNORED] = [name[:_LONGEST_NAME] for name in islice(found, MOST_NAMED)]
    if not (names and _is_strict(request)):
        return None
    return problem_response(Invalid(whole(names=names), errors=dict.fromkeys(names, str(each))))

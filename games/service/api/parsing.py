"""Request bodies: JSON within stated limits, holding nothing that a database would choke on."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from typing import IO, Any, NoReturn

from django.conf import settings
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.serializers import ListField, Serializer

from games.service.problems import Invalid, TooLarge
from games.text.refusals import requests

MAX_NESTING = 64
MAX_LIST_LENGTH = 3000
MAX_NUMBER = 2**53

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def is_storable(text: str) -> bool:
    """PostgreSQL cannot even look for text with a NUL in it, and UTF-8 has no surrogates."""
    return not _UNSTORABLE.search(text)


def read_body(stream: IO[bytes]) -> bytes:
    """Raises TooLarge."""
    body = stream.read(settings.MAX_BODY_BYTES + 1)
    if len(body) > settings.MAX_BODY_BYTES:
        raise TooLarge(requests.BODY_TOO_LARGE(most=settings.MAX_BODY_BYTES))
    return body


def read_json(body: bytes) -> dict[str, Any]:
    """Raises Invalid."""
    try:
        data = json.loads(body, parse_constant=_refuse_constant) if body.strip() else {}
    except RecursionError:
        raise Invalid(requests.TOO_DEEP(most=MAX_NESTING)) from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise Invalid(requests.NOT_JSON(reason=error)) from None
    except ValueError:
        raise Invalid(requests.NUMBER_TOO_LARGE) from None
    if not isinstance(data, dict):
        raise Invalid(requests.NOT_AN_OBJECT)
    _check(data, 1)
    return data


def _refuse_constant(name: str) -> NoReturn:
    raise Invalid(requests.NOT_A_NUMBER(name=name))


def _check(value: object, depth: int) -> None:
    if isinstance(value, str):
        if not is_storable(value):
            raise Invalid(requests.UNSTORABLE_TEXT)
    elif isinstance(value, int | float):
        if abs(value) > MAX_NUMBER or math.isnan(value):
            raise Invalid(requests.NUMBER_TOO_LARGE)
    elif isinstance(value, dict | list):
        if depth > MAX_NESTING:
            raise Invalid(requests.TOO_DEEP(most=MAX_NESTING))
        if len(value) > MAX_LIST_LENGTH:
            raise Invalid(requests.LIST_TOO_LONG(most=MAX_LIST_LENGTH))
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(inner, depth + 1)


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        return read_json(read_body(stream))


class FirstChoice(BaseContentNegotiation):
    """Ignores Content-Type and Accept: `curl -d '{…}'` calls its JSON a form."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def body_of(request: Request, shape: type[Serializer[Any]], *, partial: bool = False) -> dict[str, Any]:
    """The request's JSON, checked against `shape`."""
    return _validated(shape(data=request.data, partial=partial))


def query_of(request: Request, shape: type[Serializer[Any]]) -> dict[str, Any]:
    """The query string, checked against `shape`. An empty parameter counts as left out."""
    given: dict[str, object] = {name: text for name, text in request.query_params.items() if text}
    serializer = shape(data=given)
    for name, texts in request.query_params.lists():
        if isinstance(serializer.fields.get(name), ListField):
            given[name] = texts
    return _validated(serializer)


def _validated(serializer: Serializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)

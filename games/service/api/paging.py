"""Lists paged by cursor. A cursor holds the last row's sort key, so a page costs the same at any depth."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import cache
from typing import Any, TypeVar

from django.conf import settings
from django.core import signing
from django.db.models import Model, Q, QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.service.api.parsing import query_of
from games.service.problems import Invalid
from games.text.refusals import requests

PAGE_SIZE = 50
MAX_PAGE_SIZE = 200

Row = TypeVar("Row", bound=Model)


class PageQuery(serializers.Serializer[Any]):
    cursor = serializers.CharField(required=False, help_text="Taken from `next`.")
    limit = serializers.IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, default=PAGE_SIZE)


def page_of(
    rows: QuerySet[Row], order: Sequence[str], *, cursor: str | None = None, limit: int = PAGE_SIZE
) -> tuple[list[Row], str | None]:
    """A page, and the next cursor. `order` names non-null attributes, together unique. Raises Invalid."""
    if cursor:
        rows = rows.filter(beyond_cursor(rows.model, order, cursor))
    found = list(rows.order_by(*order)[: limit + 1])
    if len(found) <= limit:
        return found, None
    values = (getattr(found[limit - 1], key.lstrip("-")) for key in order)
    last = [value.isoformat() if isinstance(value, date) else value for value in values]
    return found[:limit], _signer(rows.model, order).sign_object(last)


def _signer(model: type[Model], order: Sequence[str]) -> signing.Signer:
    return signing.Signer(salt=f"cursor {model._meta.label} {' '.join(order)}")


def beyond_cursor(
    model: type[Model], order: Sequence[str], cursor: str | None, *, columns: Sequence[str] = ()
) -> Q:
    """What is left after a page. `columns` is the same order in another table's names. Raises Invalid."""
    try:
        return _beyond(columns or order, _signer(model, order).unsign_object(cursor)) if cursor else Q()
    except signing.BadSignature:
        raise Invalid(requests.FOREIGN_CURSOR) from None


def _beyond(order: Sequence[str], values: Sequence[object]) -> Q:
    name, way = order[0].lstrip("-"), "lt" if order[0].startswith("-") else "gt"
    past = Q(**{f"{name}__{way}": values[0]})
    if len(order) == 1:
        return past
    # The leading bound lets the database start from the index instead of filtering from the top.
    return Q(**{f"{name}__{way}e": values[0]}) & (past | _beyond(order[1:], values[1:]))


def paged(
    request: Request, rows: QuerySet[Row], order: Sequence[str], show: Callable[[Row], object]
) -> Response:
    """The answer `{"results": […], "next": URL or null}`."""
    found, cursor = page_of(rows, order, **query_of(request, PageQuery))
    return page_response(request, [show(row) for row in found], cursor)


def page_response(request: Request, results: list[object], cursor: str | None) -> Response:
    following = None
    if cursor:
        query = request.query_params.copy()
        query["cursor"] = cursor
        following = f"{settings.BASE_URL}{request.path}?{query.urlencode()}"
    return Response({"results": results, "next": following})


@cache
def page_serializer(item: type[serializers.Serializer[Any]]) -> type[serializers.Serializer[Any]]:
    """A page of `item`s, for the OpenAPI schema."""
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    return type(f"{item.__name__.removesuffix('Serializer')}Page", (serializers.Serializer,), fields)

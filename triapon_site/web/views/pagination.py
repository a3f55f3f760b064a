"""Long lists, a page at a time."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from games.service.api.paging import page_of

Row = TypeVar("Row", bound=Model)


def paginate(
    request: HttpRequest, rows: QuerySet[Row], order: tuple[str, ...], *, size: int = 30, path: str = ""
) -> tuple[list[Row], str | None]:
    """A page of rows, and the address of the next. Raises Invalid."""
    found, cursor = page_of(rows, order, cursor=request.GET.get("cursor"), limit=size)
    return found, next_address(request, cursor, path)


def next_address(request: HttpRequest, cursor: str | None, path: str = "") -> str | None:
    if cursor is None:
        return None
    query = request.GET.copy()
    query["cursor"] = cursor
    return f"{path or request.path}?{query.urlencode()}"

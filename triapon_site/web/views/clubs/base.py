"""What the pages of a club share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from games.clubs import selectors
from games.clubs.models import Club
from games.service.problems import Conflict, Forbidden, NotFound


def render_tab(
    request: HttpRequest, club: Club, template: str, status: int = 200, **values: Any
) -> HttpResponse:
    role = selectors.own_role(club)
    shared = {"club": club, "tab": template, "is_member": bool(role), "is_organiser": role == "organiser"}
    return render(request, f"web/clubs/{template}.html", shared | values, status=status)


def posted(request: HttpRequest, name: str) -> QueryDict | None:
    """The data of one of a page's forms, if that is the one that was sent."""
    return request.POST if request.POST.get("form") == name else None


def number_in(request: HttpRequest) -> int:
    """The id of the row whose button was pressed, or 0, which no row has."""
    text = request.POST.get("number", "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else 0


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """For a button, which has no field to show it at."""
    try:
        yield
    except (Conflict, Forbidden, NotFound) as problem:
        messages.error(request, problem.for_players())

"""What all pages share: refusals, the reader's time zone, and reading a form."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import Serializer

from games.engine import RulesError
from games.players.authentication import viewer
from games.service.api.handler import as_problem, problem_response
from games.service.api.paging import page_of
from games.service.limits import REQUESTS, asker
from games.service.problems import MethodNotAllowed, Problem, Unauthenticated
from triapon_site.web.errors import error_page, sentence
from triapon_site.web.preferences import browser_zone

View = Callable[..., HttpResponse]
Row = TypeVar("Row", bound=Model)

# What a form's handler catches, to show the form again with the reason.
REFUSALS = (Problem, RulesError, ValidationError)


def page(*methods: str) -> Callable[[View], View]:
    """Makes a view answer these methods (by default GET), and turns what it raises into a page."""
    allowed = set(methods or ["GET"])
    if "GET" in allowed:
        allowed.add("HEAD")

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **parts: Any) -> HttpResponse:
            try:
                if request.method not in allowed:
                    raise MethodNotAllowed(_("this address cannot be opened that way"))
                REQUESTS.spend(asker(request))
                me = viewer(request)
                with timezone.override(me.zone if me else browser_zone(request)):
                    response = view(request, **parts)
            except Exception as error:
                if (problem := as_problem(error)) is None:
                    raise
                response = _refuse(request, problem)
            if "Cache-Control" not in response:
                patch_cache_control(response, private=True, no_cache=True)
                patch_vary_headers(response, ["Accept"])
            return response

        return guarded

    return decorate


def _refuse(request: HttpRequest, problem: Problem) -> HttpResponse:
    if wants_json(request):
        return problem_response(problem)
    if isinstance(problem, Unauthenticated):
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
    return error_page(request, problem)


def wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def explained(error: Exception) -> tuple[str, int]:
    """One of REFUSALS as a sentence and a status. A form's 401 would call for an HTTP challenge."""
    problem = as_problem(error)
    assert problem is not None
    return sentence(problem.detail), 400 if problem.status == 401 else problem.status


def checked(shape: type[Serializer[Any]], data: Mapping[str, Any]) -> dict[str, Any]:
    """A form's values, held to the API's own limits. Raises ValidationError."""
    reader = shape(data=data)
    reader.is_valid(raise_exception=True)
    return dict(reader.validated_data)


def next_address(request: HttpRequest, default: str = "/") -> str:
    """Where the form asked to go afterwards, if that is on this site."""
    asked = request.POST.get("next") or request.GET.get("next", "")
    is_ours = asked.startswith("/") and asked.isprintable() and url_has_allowed_host_and_scheme(asked, None)
    return asked if is_ours else default


def listed(
    request: HttpRequest, rows: QuerySet[Row], order: tuple[str, ...], *, size: int = 30
) -> tuple[list[Row], str | None]:
    """A page of rows, and the address of the next. Raises Invalid."""
    found, cursor = page_of(rows, order, cursor=request.GET.get("cursor"), limit=size)
    if cursor is None:
        return found, None
    query = request.GET.copy()
    query["cursor"] = cursor
    return found, f"{request.path}?{query.urlencode()}"

"""`@page`: a view's methods, request limit, language, time zone and error page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.cache import patch_cache_control, patch_vary_headers

from games.players.authentication import viewer
from games.service.api.handler import as_problem, problem_response
from games.service.limits import REQUESTS, asker
from games.service.problems import MethodNotAllowed, Problem, Unauthenticated
from games.text.refusals.pages import WRONG_METHOD
from triapon_site.web import languages
from triapon_site.web.errors import error_page
from triapon_site.web.preferences import browser_zone

View = Callable[..., HttpResponseBase]


def page(*methods: str) -> Callable[[View], View]:
    """Makes a view answer these methods (by default GET), and turns what it raises into a page."""
    allowed = set(methods or ["GET"])
    if "GET" in allowed:
        allowed.add("HEAD")

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **parts: Any) -> HttpResponseBase:
            me = None
            try:
                if me := viewer(request):
                    translation.activate(me.language)
                if request.method not in allowed:
                    raise MethodNotAllowed(WRONG_METHOD)
                REQUESTS.spend(asker(request))
                with timezone.override(me.zone if me else browser_zone(request)):
                    response = view(request, **parts)
            except Exception as error:
                if (problem := as_problem(error)) is None:
                    raise
                response = _refuse(request, problem, has_page="GET" in allowed)
            # So the pages that read no session, such as an error's, are in the account's language too.
            if me and me.language != languages.of_visitor(request):
                languages.remember(response, me.language)
            if "Cache-Control" not in response:
                patch_cache_control(response, private=True, no_cache=True)
                patch_vary_headers(response, ["Accept"])
            return response

        return guarded

    return decorate


def _refuse(request: HttpRequest, problem: Problem, *, has_page: bool) -> HttpResponse:
    if wants_json(request):
        return problem_response(problem)
    if isinstance(problem, Unauthenticated):
        return redirect_to_login(request.get_full_path() if has_page else reverse("front"))
    return error_page(request, problem)


def wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"

"""API paths have no trailing slash; one is accepted, without a redirect."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from games.service.handler import problem_response
from games.service.problems import Invalid

API_PREFIX = "/api/"

Responder = Callable[[HttpRequest], HttpResponseBase]


def tidy_address(get_response: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        # PostgreSQL cannot even look for text with a NUL in it.
        if "\0" in request.path_info or "%00" in request.META.get("QUERY_STRING", ""):
            return problem_response(Invalid("an address may not hold a NUL character"))
        if request.path_info.startswith(API_PREFIX):
            request.path_info = request.path_info.removesuffix("/")
        return get_response(request)

    return middleware

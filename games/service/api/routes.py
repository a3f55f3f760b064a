"""API paths have no trailing slash; one is accepted, without a redirect."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

API_PREFIX = "/api/"

Responder = Callable[[HttpRequest], HttpResponseBase]


def tidy_address(get_response: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info.startswith(API_PREFIX):
            request.path_info = request.path_info.removesuffix("/")
        return get_response(request)

    return middleware

"""Refuses, before any view, what is too large, cannot be decoded, or holds text that no database stores."""

import codecs
from collections.abc import Iterable
from contextlib import suppress
from email.utils import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.http.multipartparser import MultiPartParserError
from django.utils.http import parse_header_parameters

from games.service.api.handler import as_problem
from games.service.api.parsing import is_storable
from games.service.api.routes import API_PREFIX, Responder
from games.service.problems import Invalid, Problem
from games.text import Wording
from games.text.refusals import requests
from triapon_site.front import bodies
from triapon_site.web.errors import refusal

_CHARSET = "triapon.charset"
_FORMS = ("multipart/form-data", "application/x-www-form-urlencoded")
# Python's other codecs include some that make surrogates, take quadratic time, or are not for text at all.
_FORM_CHARSETS = ("utf-8", "ascii", "iso8859-1", "cp1252")


def _set_charset_aside(environ: WSGIEnvironment) -> None:
    """Django would decode the query in the body's charset, and fail before any middleware runs."""
    media_type, parameters = parse_header_parameters(environ.get("CONTENT_TYPE", ""))
    if "charset" in parameters:
        boundary = f'; boundary="{quote(parameters["boundary"])}"' if "boundary" in parameters else ""
        environ["CONTENT_TYPE"] = media_type.partition(";")[0] + boundary
        with suppress(LookupError):
            environ[_CHARSET] = codecs.lookup(parameters["charset"]).name


def django_application() -> WSGIApplication:
    django = get_wsgi_application()

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            _set_charset_aside(environ)
        except (ValueError, TypeError):
            del environ["CONTENT_TYPE"]
            bodies.refuse(environ, Invalid(requests.BAD_CONTENT_TYPE))
        return django(environ, start_response)

    return application


def _check_text(unstorable: Wording, texts: Iterable[str]) -> None:
    if not all(map(is_storable, texts)):
        raise Invalid(unstorable)


def _texts(fields: QueryDict) -> list[str]:
    return [text for name, values in fields.lists() for text in (name, *values)]


def _read_form(request: HttpRequest) -> None:
    charset = request.META.get(_CHARSET) or codecs.lookup(request.encoding or "utf-8").name
    if charset not in _FORM_CHARSETS:
        raise Invalid(requests.FORM_CHARSET(charset=charset))
    request.encoding = charset
    try:
        _check_text(requests.UNSTORABLE_FORM, _texts(request.POST))
    except (MultiPartParserError, BadRequest, ValueError, LookupError, TypeError) as error:
        raise Invalid(requests.FORM_UNREADABLE(reason=error)) from None


def _check(request: HttpRequest) -> None:
    # Dropped, not refused: a browser would send the cookie again with every request.
    request.COOKIES = {name: value for name, value in request.COOKIES.items() if is_storable(name + value)}
    if problem := request.META.get(bodies.REFUSAL):
        raise problem
    bodies.declared_size(request.META)
    _check_text(
        requests.UNSTORABLE_HEADER,
        (str(value) for name, value in request.headers.items() if name != "Cookie"),
    )
    # The API reads every body as JSON, whatever it is called.
    if request.content_type in _FORMS and not request.path_info.startswith(API_PREFIX):
        _read_form(request)
    _check_text(requests.UNSTORABLE_ADDRESS, [request.path_info, *_texts(request.GET)])


def screen_requests(get_response: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            _check(request)
        except (Problem, SuspiciousOperation) as error:
            return refusal(request, as_problem(error) or Invalid(requests.UNREADABLE))
        return get_response(request)

    return middleware

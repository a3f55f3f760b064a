"""The one place where an exception becomes an `application/problem+json` answer (RFC 9457)."""

import logging
from collections.abc import Iterator
from http import HTTPStatus

from django.core import exceptions as django_errors
from django.db import InterfaceError, OperationalError
from django.http import Http404, JsonResponse
from rest_framework import exceptions as drf_errors

from games.engine import IllegalMove, InvalidPosition, MalformedMove, RulesError
from games.service import problems
from games.service.problems import Problem
from games.text import paragraph
from games.text.refusals import requests

logger = logging.getLogger(__name__)

_RULES_CODES: dict[type[Exception], str] = {
    MalformedMove: "malformed_move",
    IllegalMove: "illegal_move",
    InvalidPosition: "invalid_position",
}
_MOST_FIELD_ERRORS = 10


def as_problem(error: Exception) -> Problem | None:
    """`error` in a player's words, or None if it is a fault of ours."""
    match error:
        case Problem():
            return error
        case RulesError():
            problem = problems.Invalid(error)
            problem.code = _RULES_CODES.get(type(error), problem.code)
            return problem
        case drf_errors.ValidationError():
            found = dict(list(_field_errors(error.detail, ""))[:_MOST_FIELD_ERRORS])
            told = (
                requests.IN_FIELD(field=field, reason=text) if field else text
                for field, text in found.items()
            )
            return problems.Invalid(paragraph(*told), errors=found)
        case drf_errors.NotAuthenticated():
            return problems.Unauthenticated(requests.SIGN_IN)
        case drf_errors.PermissionDenied() | django_errors.PermissionDenied():
            return problems.Forbidden(str(error) or requests.FORBIDDEN)
        case drf_errors.MethodNotAllowed():
            return problems.MethodNotAllowed(str(error))
        case drf_errors.NotFound() | Http404():
            return problems.NotFound(requests.NOT_FOUND)
        case django_errors.RequestDataTooBig():
            return problems.TooLarge(requests.TOO_LARGE)
        case drf_errors.APIException():
            return problems.Invalid(str(error))
        case django_errors.SuspiciousOperation():
            return problems.Invalid(requests.SUSPICIOUS(reason=str(error)))
        case OperationalError() | InterfaceError():
            logger.error("The database did not answer: %s", error)
            return problems.Unavailable(requests.DATABASE_DOWN, retry_after=2)
    return None


def _field_errors(detail: object, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            name = "" if key == "non_field_errors" else str(key)
            yield from _field_errors(inner, ".".join(filter(None, (path, name))))
    elif isinstance(detail, list) and not all(isinstance(inner, str) for inner in detail):
        yield from _field_errors({at: inner for at, inner in enumerate(detail) if inner}, path)
    else:
        yield path, " ".join(detail) if isinstance(detail, list) else str(detail)


def problem_response(problem: Problem) -> JsonResponse:
    body = {
        "type": "about:blank",
        "title": HTTPStatus(problem.status).phrase,
        "status": problem.status,
        "code": problem.code,
        "detail": problem.detail,
    }
    response = JsonResponse(body | problem.extra, status=problem.status)
    response["Content-Type"] = "application/problem+json"
    if isinstance(problem, problems.RetryLater):
        response["Retry-After"] = str(problem.retry_after)
    if isinstance(problem, problems.Unauthenticated):
        response["WWW-Authenticate"] = "Bearer"
    return response


def handle_exception(error: Exception, context: object) -> JsonResponse | None:
    problem = as_problem(error)
    return None if problem is None else problem_response(problem)

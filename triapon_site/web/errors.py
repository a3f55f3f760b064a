"""A refusal as a page that says what happened and where to go next."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.service.api.handler import problem_response
from games.service.api.routes import API_PREFIX
from games.service.problems import Forbidden, Problem, RetryLater
from games.text.refusals import requests


def error_page(request: HttpRequest, problem: Problem) -> HttpResponse:
    is_ours = problem.status >= 500
    headings = {
        401: _("Sign in first"),
        403: _("That is not allowed"),
        404: _("Nothing here"),
        409: _("Things have moved on"),
        413: _("That is too large"),
        429: _("Not so fast"),
    }
    page = {
        "heading": _("Our fault") if is_ours else headings.get(problem.status, _("That did not work")),
        "text": problem.for_players(),
        "status": problem.status,
    }
    # Without the request the page needs no database, which may be the very thing that failed.
    html = render_to_string("message.html", page, None if is_ours else request)
    headers = {"Retry-After": str(problem.retry_after)} if isinstance(problem, RetryLater) else {}
    return HttpResponse(html, status=problem.status, headers=headers)


def refusal(request: HttpRequest, problem: Problem) -> HttpResponse:
    """JSON for the API, and a page anywhere else."""
    return problem_response(problem) if request.path.startswith(API_PREFIX) else error_page(request, problem)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_page(request, Forbidden(requests.FORM_EXPIRED))

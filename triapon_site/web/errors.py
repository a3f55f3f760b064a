"""A refusal as a page that says what happened and where to go next."""

from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, QueryDict
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.players.authentication import viewer
from games.service.api.handler import problem_response
from games.service.api.routes import API_PREFIX
from games.service.problems import Forbidden, Problem, RetryLater
from games.text.refusals import accounts, games, lobby, puzzles, requests


def error_page(request: HttpRequest, problem: Problem) -> HttpResponse:
    try:
        request.GET  # noqa: B018
    except TooManyFieldsSent:
        # The links to other languages repeat the query.
        request.GET = QueryDict()
    is_ours = problem.status >= 500
    headings = {
        401: _("Sign in first"),
        403: _("That is not allowed"),
        404: _("Nothing here"),
        409: _("Things have moved on"),
        413: _("That is too large"),
        429: _("Not so fast"),
    }
    page: dict[str, object] = {
        "heading": _("Our fault") if is_ours else headings.get(problem.status, _("That did not work")),
        "text": problem.for_players(),
        "status": problem.status,
    }
    if not is_ours:
        page |= _particulars(request, problem)
    # Without the request the page needs no database, which may be the very thing that failed.
    html = render_to_string("message.html", page, None if is_ours else request)
    headers = {"Retry-After": str(problem.retry_after)} if isinstance(problem, RetryLater) else {}
    return HttpResponse(html, status=problem.status, headers=headers)


def _particulars(request: HttpRequest, problem: Problem) -> dict[str, object]:
    """For the refusals that a good link can lead to: a heading that fits, and the way on."""
    wording = problem.sentence.wording
    if wording is games.NO_SUCH_GAME:
        # The same for a game that does not exist, since a private one is not for strangers to learn of.
        me = viewer(request)
        if me is None or me.is_guest:
            text = _("This game is private, or the link is wrong. If you play in it, sign in.")
            return {"heading": _("Sign in to see this game"), "text": text, "way_on": "sign-in"}
        text = _("This game is private and %(name)s has no seat in it, or the link is wrong.")
        return {
            "heading": _("You cannot see this game"),
            "text": text % {"name": me.username},
            "way_on": "switch",
        }
    if wording is puzzles.NO_SUCH_PUZZLE:
        text = _("There is no such puzzle. Check that the link is complete.")
        return {"heading": _("No such puzzle"), "text": text, "way_on": "puzzles"}
    if wording in (puzzles.DAY_NOT_BEGUN, puzzles.BEFORE_FIRST_DAY, puzzles.NO_SUCH_STREAK):
        return {"way_on": "puzzles"}
    if wording in (lobby.FULL, lobby.INVITATION_FULL, lobby.SEAT_RESERVED):
        return {"heading": _("This game is full"), "way_on": "new-game"}
    if wording in (lobby.INVITATION_CANCELLED, lobby.INVITATION_EXPIRED):
        return {"heading": _("This game will not be played"), "way_on": "new-game"}
    if wording in (accounts.VERIFICATION_EXPIRED, accounts.VERIFICATION_OUTDATED):
        return {"heading": _("This link no longer works"), "way_on": "settings"}
    return {}


def refusal(request: HttpRequest, problem: Problem) -> HttpResponse:
    """JSON for the API, and a page anywhere else."""
    return problem_response(problem) if request.path.startswith(API_PREFIX) else error_page(request, problem)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_page(request, Forbidden(requests.FORM_EXPIRED))

"""The staff's pages: reports, a player, a game, and the log."""

from collections.abc import Sequence

from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.play import selectors as games
from games.players.authentication import signed_in
from games.players.models import Player, Report, StaffAction
from games.service.problems import Invalid, NotFound
from games.text.refusals import requests
from games.text.refusals import staff as refusals
from triapon_site.accounts import admission
from triapon_site.staff import actions, rights, selectors
from triapon_site.web.forms import staff as forms
from triapon_site.web.presenters import staff as presenters
from triapon_site.web.views.decorators import page
from triapon_site.web.views.pagination import paginate

LATEST_ACTIONS = 20

Offer = tuple[object, Sequence[type[forms.ActionForm]]]


def _moderator(request: HttpRequest) -> Player:
    return rights.require_moderator(signed_in(request))


def _act(
    request: HttpRequest,
    template: str,
    offers: Sequence[Offer],
    history: QuerySet[StaffAction],
    values: dict[str, object],
    report: Report | None = None,
) -> HttpResponse:
    """Shows the forms that apply to each subject, or carries out the one that was sent."""
    sent = request.POST.get("form")
    made = [
        kind(subject, request.POST if kind.name == sent else None)
        for subject, kinds in offers
        for kind in kinds
    ]
    bound = next((form for form in made if form.is_bound), None)
    if request.method == "POST" and bound is None:
        raise Invalid(requests.UNREADABLE)
    if bound and bound.is_valid():
        with bound.catch_refusal():
            bound.save(actions.Case(signed_in(request), bound.cleaned_data["reason"], report))
            messages.success(request, _("That is done, and logged."))
            return redirect(request.path)
    values |= {
        "forms": [form for form in made if form.applies() or form.is_bound],
        "entries": presenters.log_entries(history.order_by("-pk")[:LATEST_ACTIONS]),
    }
    return render(request, template, values, status=bound.status if bound else 200)


@page("GET", "POST")
def desk(request: HttpRequest) -> HttpResponse:
    staff, values = _moderator(request), dict[str, object]()
    if request.method == "POST":
        values["invitation"] = admission.sign_up_link(actions.invite(actions.Case(staff)))
    if name := request.GET.get("player", "").strip():
        try:
            return redirect("staff-player", selectors.member(name).username)
        except NotFound as problem:
            values |= {"sought": name, "not_found": problem.for_players()}
    is_closed = "closed" in request.GET
    reports = selectors.reports()
    reports = (reports.exclude if is_closed else reports.filter)(status=Report.Status.OPEN)
    found, more = paginate(request, reports, ("-id",) if is_closed else ("id",))
    values |= {
        "reports": [presenters.report_row(each) for each in found],
        "more": more,
        "is_closed": is_closed,
        "is_by_invitation": not settings.SIGN_UP_IS_OPEN,
    }
    return render(request, "web/staff/desk.html", values)


@page("GET", "POST")
def report(request: HttpRequest, number: int) -> HttpResponse:
    staff, found = _moderator(request), selectors.report(number)
    chat = selectors.evidence(found)
    if (verb := request.POST.get("form")) in ("hide", "show"):
        if (message_id := request.POST.get("message", "")) not in (str(each.pk) for each in chat):
            raise NotFound(refusals.NO_SUCH_MESSAGE)
        actions.set_hidden(actions.Case(staff, report=found), int(message_id), is_hidden=verb == "hide")
        return redirect(f"{request.path}#message-{message_id}")
    offers = [(found.reported, forms.PENALTIES), (found, forms.ON_REPORT)]
    history = selectors.log().filter(player=found.reported_id)
    values = presenters.report_row(found) | {"chat": chat, "player": found.reported}
    return _act(request, "web/staff/report.html", offers, history, values, found)


@page("GET", "POST")
def player(request: HttpRequest, name: str) -> HttpResponse:
    _moderator(request)
    member = selectors.member(name)
    running, more = paginate(request, selectors.running_games(member), games.NEWEST_FIRST)
    values = {"player": member, "games": [presenters.game_row(each) for each in running], "more": more}
    history = selectors.log().filter(player=member)
    return _act(request, "web/staff/player.html", [(member, forms.CARE + forms.PENALTIES)], history, values)


@page("GET", "POST")
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    _moderator(request)
    found = selectors.game(game_id)
    history = selectors.log().filter(game_id=found.pk)
    return _act(request, "web/staff/game.html", [(found, forms.ON_GAME)], history, presenters.game_row(found))


@page()
def log(request: HttpRequest) -> HttpResponse:
    _moderator(request)
    found, more = paginate(request, selectors.log(), ("-id",))
    return render(request, "web/staff/log.html", {"entries": presenters.log_entries(found), "more": more})

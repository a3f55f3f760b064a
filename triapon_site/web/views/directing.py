"""Announcing a tournament, and directing it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.players.authentication import signed_in
from games.service.problems import Conflict
from games.tournaments import creation, directing
from triapon_site.web.forms.directing import ACT_FORMS
from triapon_site.web.forms.tournaments import SUGGESTED, LengthForm, NewTournamentForm
from triapon_site.web.views.decorators import page
from triapon_site.web.views.tournaments import render_tab


@page("GET", "POST")
def new_tournament(request: HttpRequest) -> HttpResponse:
    me, data = signed_in(request), request.POST if request.method == "POST" else None
    form = NewTournamentForm(data, director=me, initial=SUGGESTED | {"club": request.GET.get("club")})
    if form.is_valid():
        with form.catch_refusal():
            created = creation.create_tournament(
                director=me, announcement=form.announcement(), club_slug=form.cleaned_data["club"]
            )
            return redirect("tournament", created.pk)
    values = {"form": form, "longest": LengthForm(data or SUGGESTED).longest()}
    return render(request, "web/tournaments/new.html", values, status=form.status)


@page()
def longest(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"text": LengthForm(request.GET).longest()})


@page("GET", "POST")
def direct(request: HttpRequest, tournament_id: str) -> HttpResponse:
    me, posted = signed_in(request), request.POST.get("form")
    tournament = directing.require_director(tournament_id, me)
    if posted == "start":
        try:
            directing.start(tournament_id=tournament.pk, director=me)
        except Conflict as problem:
            messages.error(request, problem.for_players())
        return redirect("tournament", tournament.pk)
    # One that was posted too late is shown again, with the reason.
    forms = [
        each(request.POST if each.name == posted else None, tournament)
        for each in ACT_FORMS
        if tournament.status in each.statuses or each.name == posted
    ]
    for form in forms:
        if form.is_valid():
            form.perform(me)
        if form.is_valid():
            messages.success(request, _("That is done, and logged."))
            return redirect("tournament-log", tournament.pk)
    status = max((form.status for form in forms), default=200)
    return render_tab(request, tournament, "direct", status, forms=forms)

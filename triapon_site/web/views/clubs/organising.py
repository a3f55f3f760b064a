"""Founding a club, its settings, and its members."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.clubs import founding, selectors
from games.clubs import members as memberships
from games.clubs.selectors import Role, State
from games.players import accounts
from games.players.authentication import signed_in, viewer
from triapon_site.web.forms.clubs import ClubForm, NewClubForm
from triapon_site.web.views.clubs.base import posted, refusal_as_message, render_tab
from triapon_site.web.views.decorators import page
from triapon_site.web.views.pagination import paginate

OTHERS_SHOWN = 200


@page("GET", "POST")
def new_club(request: HttpRequest) -> HttpResponse:
    me = signed_in(request)
    form = NewClubForm(
        request.POST if request.method == "POST" else None, initial={"time_zone": me.time_zone}
    )
    if form.is_valid():
        with form.catch_refusal():
            return redirect("club-invite", founding.create_club(founder=me, **form.settings()).slug)
    values = {"form": form, "zones": accounts.time_zones().values()}
    return render(request, "web/clubs/new.html", values, status=form.status)


@page("GET", "POST")
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    me = signed_in(request)
    club = selectors.organisers_club(slug, me)
    if posted(request, "close"):
        with refusal_as_message(request):
            founding.close_club(slug=slug, organiser=me)
            messages.success(request, _("The club is closed."))
            return redirect("clubs")
        return redirect("club-settings", club.slug)
    form = ClubForm(posted(request, "settings"), initial=ClubForm.initial_for(club))
    if form.is_valid():
        with form.catch_refusal():
            founding.change_club(slug=slug, organiser=me, **form.settings())
            messages.success(request, _("Saved."))
            return redirect("club-settings", club.slug)
    return render_tab(request, club, "settings", form.status, form=form, zones=accounts.time_zones().values())


@page("GET", "POST")
def members(request: HttpRequest, slug: str) -> HttpResponse:
    club = selectors.readable_club(slug, viewer(request))
    if request.method == "POST":
        return _decide(request, club.slug)
    found, more = paginate(request, selectors.members(club), selectors.BY_NAME, size=100)
    others = {
        state.value: selectors.members(club, state).order_by("-created_at")[:OTHERS_SHOWN]
        for state in (State.ASKED, State.INVITED, State.REMOVED)
        if selectors.own_role(club) == Role.ORGANISER
    }
    return render_tab(request, club, "members", members=found, more=more, others=others)


def _decide(request: HttpRequest, slug: str) -> HttpResponse:
    me, action, name = signed_in(request), request.POST.get("form", ""), request.POST.get("player", "")[:100]
    with refusal_as_message(request):
        if action == "add":
            memberships.add(slug=slug, organiser=me, name=name)
        elif action == "remove":
            memberships.remove(slug=slug, organiser=me, name=name)
        elif action in Role.values:
            memberships.set_role(slug=slug, organiser=me, name=name, role=action)
    return redirect("club-members", slug)

"""Pages about puzzles: the course, the themes, the archive and the dashboard."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.players.authentication import signed_in
from games.text.puzzles import GOAL_NAMES
from puzzles import selectors
from puzzles.explanations.themes import Theme
from puzzles.solving.course import course_of
from puzzles.solving.dashboard import DEFAULT_DAYS, MAX_DAYS, dashboard_of
from puzzles.solving.visitors import reader_of
from triapon_site.web.forms.puzzles import PeriodForm
from triapon_site.web.views.decorators import page
from triapon_site.web.views.pagination import paginate


@page()
def course(request: HttpRequest) -> HttpResponse:
    return render(request, "web/puzzles/course.html", {"course": course_of(reader_of(request))})


@page()
def themes(request: HttpRequest) -> HttpResponse:
    levels = {900: _("Easy"), 1400: _("Middling"), 1900: _("Hard")}
    values = {
        "themes": list(Theme),
        "goals": {kind: name() for kind, name in GOAL_NAMES.items()},
        "levels": levels,
    }
    return render(request, "web/puzzles/themes.html", values)


@page()
def archive(request: HttpRequest) -> HttpResponse:
    reader = reader_of(request)
    rows = selectors.archive_with_attempts(reader)
    found, more = paginate(request, rows, tuple(selectors.ARCHIVE_ORDER), size=28)
    days = [selectors.viewed_day(row, reader) for row in found]
    return render(request, "web/puzzles/archive.html", {"days": days, "more": more})


@page()
def dashboard(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    history, more = paginate(request, selectors.history(player), tuple(selectors.HISTORY_ORDER), size=20)
    values = {
        "dashboard": dashboard_of(player, PeriodForm.read(request).get("days", DEFAULT_DAYS)),
        "periods": {7: _("Week"), 30: _("Month"), DEFAULT_DAYS: _("Quarter"), MAX_DAYS: _("Ever")},
        "history": history,
        "more": more,
    }
    return render(request, "web/puzzles/dashboard.html", values)

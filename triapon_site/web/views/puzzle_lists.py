"""Pages about puzzles: the themes, the archive and the dashboard."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.players.authentication import signed_in, viewer
from games.search.prover.goal import Kind
from puzzles import selectors
from puzzles.api.progress import PeriodQuery, show_dashboard
from puzzles.explanations.themes import Theme
from puzzles.models import Attempt
from triapon_site.web.views.decorators import checked, listed, page
from triapon_site.web.views.solving import task_of


@page()
def themes(request: HttpRequest) -> HttpResponse:
    goals = {
        Kind.CAPTURE: _("Capture"),
        Kind.DEFEND: _("Defend"),
        Kind.ELIMINATE: _("Eliminate"),
        Kind.WIN: _("Win"),
    }
    levels = {900: _("Easy"), 1400: _("Middling"), 1900: _("Hard")}
    return render(
        request, "web/puzzles/themes.html", {"themes": list(Theme), "goals": goals, "levels": levels}
    )


@page()
def archive(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    rows, more = listed(request, selectors.archive(player), tuple(selectors.ARCHIVE_ORDER), size=28)
    own = Attempt.objects.filter(player=player, puzzle__in=[row.puzzle_id for row in rows]) if player else ()
    attempts = {attempt.puzzle_id: attempt for attempt in own}
    days = [(row.date, row.puzzle.position, task_of(row.puzzle), attempts.get(row.puzzle_id)) for row in rows]
    return render(request, "web/puzzles/archive.html", {"days": days, "more": more})


@page()
def dashboard(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    attempts, more = listed(request, selectors.history(player), tuple(selectors.HISTORY_ORDER), size=20)
    values = {
        "board": show_dashboard(player, checked(PeriodQuery, request.GET.dict())["days"]),
        "periods": {7: _("Week"), 30: _("Month"), 90: _("Quarter"), 36500: _("Ever")},
        "history": [(attempt, task_of(attempt.puzzle)) for attempt in attempts],
        "more": more,
    }
    return render(request, "web/puzzles/dashboard.html", values)

"""Finding a tournament, entering it, and following it."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.players.authentication import signed_in, viewer
from games.service.problems import Conflict, Forbidden
from games.text import tournaments as texts
from games.tournaments import entries, selectors
from games.tournaments.models import Entry, Table, Tournament
from games.tournaments.standings import Row, standings
from triapon_site.web.presenters.game import present_games
from triapon_site.web.presenters.tournaments import cross_rows
from triapon_site.web.views.decorators import page
from triapon_site.web.views.pagination import paginate

ROWS_A_PAGE = 100


@page()
def tournaments(request: HttpRequest) -> HttpResponse:
    me, shown = viewer(request), request.GET.get("show", "")
    found = selectors.listed(me)
    if shown == "mine" and me:
        found = selectors.entered_or_directed_by(found, me)
    else:
        shown = shown if shown in (Tournament.Status.RUNNING, Tournament.Status.FINISHED) else "open"
        found = found.filter(status=shown)
    rows, more = paginate(request, found, selectors.NEWEST_FIRST)
    return render(request, "web/tournaments/list.html", {"tournaments": rows, "more": more, "shown": shown})


def render_tab(
    request: HttpRequest, tournament: Tournament, tab: str, status: int = 200, **values: Any
) -> HttpResponse:
    values |= {
        "tournament": tournament,
        "tab": tab,
        "may_direct": selectors.may_direct(tournament, viewer(request)),
        "longest": texts.longest(tournament.longest, tournament.latest_end),
    }
    return render(request, f"web/tournaments/{tab}.html", values, status=status)


def _page_of(request: HttpRequest, rows: list[Row]) -> "Page[Row]":
    return Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))


@page("GET", "POST")
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    me = viewer(request)
    found = selectors.visible_tournament(tournament_id, me)
    if request.method == "POST":
        return _enter_or_leave(request, found)
    rows = standings(found)
    own = next((row for row in rows if me and row.entry.player_id == me.pk), None)
    tables = selectors.tables(found).filter(Table.seating(own.entry), round=found.round) if own else None
    return render_tab(
        request,
        found,
        "standings",
        rows=_page_of(request, rows),
        own=own,
        presenters=present_games((table.game for table in tables.order_by("number")), me)
        if tables is not None
        else [],
        reserves=selectors.entries(found).filter(status=Entry.Status.RESERVE).order_by("pk"),
    )


def _enter_or_leave(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    me, action = signed_in(request), request.POST.get("form")
    try:
        if action == "withdraw":
            entries.withdraw(tournament_id=tournament.pk, player=me)
            messages.success(request, _("You have left the tournament."))
        elif action in ("join", "reserve"):
            entries.join(tournament_id=tournament.pk, player=me, as_reserve=action == "reserve")
            messages.success(request, _("You have entered. We tell you when your games begin."))
    except (Conflict, Forbidden) as problem:
        messages.error(request, problem.for_players())
    if action == "withdraw" and not selectors.listed(me).filter(pk=tournament.pk).exists():
        return redirect("tournaments")
    return redirect("tournament", tournament.pk)


@page()
def cross_table(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = selectors.visible_tournament(tournament_id, viewer(request))
    rows = standings(found)
    shown = _page_of(request, rows)
    columns = range(1, (found.round if found.is_swiss else len(rows)) + 1)
    lines = cross_rows(found, rows, list(shown))
    return render_tab(request, found, "cross_table", rows=shown, lines=lines, columns=columns)


@page()
def boards(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = selectors.visible_tournament(tournament_id, viewer(request))
    rounds = range(1, found.round + 1)
    shown = next((each for each in rounds if str(each) == request.GET.get("round")), found.round)
    tables, more = paginate(request, selectors.tables(found).filter(round=shown), ("number",))
    games = [table.game for table in tables]
    presenters = present_games(games, viewer(request))
    return render_tab(request, found, "boards", presenters=presenters, more=more, rounds=rounds, shown=shown)


@page()
def log(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = selectors.visible_tournament(tournament_id, viewer(request))
    acts, more = paginate(request, selectors.log(found), ("-id",))
    return render_tab(request, found, "log", acts=acts, more=more)

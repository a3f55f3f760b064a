"""A club's games on the wooden board."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from games.clubs import selectors
from games.clubs.board import reports
from games.engine.record import Record
from games.players.authentication import signed_in, viewer
from games.text import clubs as texts
from triapon_site.web.forms.clubs import BoardGameForm
from triapon_site.web.views.clubs.base import posted, refusal_as_message, render_tab
from triapon_site.web.views.decorators import page
from triapon_site.web.views.pagination import paginate


@page()
def board_games(request: HttpRequest, slug: str) -> HttpResponse:
    club = selectors.readable_club(slug, viewer(request))
    found, more = paginate(request, selectors.board_games(club), selectors.LATEST_PLAYED_FIRST)
    return render_tab(request, club, "board_games", board_games=found, more=more)


@page("GET", "POST")
def new_board_game(request: HttpRequest, slug: str) -> HttpResponse:
    me = signed_in(request)
    club = selectors.members_club(slug, me)
    if posted(request, "report"):
        form = BoardGameForm(request.POST, request.FILES, club=club)
    else:
        # A game on one device posts its record here. Otherwise a record's own date must not be overruled.
        record = request.POST.get("record", "")
        form = BoardGameForm(club=club, initial={"record": record, "date": record and timezone.localdate()})
    if made := form.report(me):
        return redirect("board-game", club.slug, made.pk)
    return render_tab(request, club, "new_board_game", form.status, form=form)


@page("GET", "POST")
def board_game(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    me = viewer(request)
    club = selectors.readable_club(slug, me)
    report = selectors.board_game(club, number)
    if request.method == "POST":
        with refusal_as_message(request):
            if posted(request, "confirm"):
                reports.confirm(slug=slug, player=signed_in(request), number=number)
            elif posted(request, "remove"):
                reports.remove(slug=slug, player=signed_in(request), number=number)
                messages.success(request, str(texts.REJECTED))
                return redirect("club-board-games", club.slug)
        return redirect("board-game", club.slug, number)
    has_moves = report.record and selectors.own_role(club)
    return render_tab(
        request,
        club,
        "board_game",
        report=report,
        position=Record.from_text(report.record).replay.history.position if has_moves else None,
        may_confirm=me and reports.may_confirm(club, report, me),
        may_remove=me and reports.may_remove(club, report, me),
    )

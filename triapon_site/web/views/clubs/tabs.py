"""Finding a club, joining it, and what it shows."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs import announcements, founding, members, selectors
from games.clubs import ranking as rankings
from games.clubs.board import reports
from games.clubs.models import Club
from games.play.selectors import NEWEST_FIRST
from games.players.authentication import signed_in, viewer
from games.tournaments import selectors as tournament_selectors
from games.tournaments.models import Tournament
from puzzles.clubs import weekly
from triapon_site.web.forms.clubs import AnnouncementForm, PuzzleChoiceForm
from triapon_site.web.presenters.game import present_games
from triapon_site.web.views.clubs.base import number_in, posted, refusal_as_message, render_tab
from triapon_site.web.views.decorators import page
from triapon_site.web.views.pagination import paginate

ROWS_A_PAGE = 100
YEARS_OFFERED = 5


@page()
def clubs(request: HttpRequest) -> HttpResponse:
    me, words = viewer(request), request.GET.get("q", "").strip()[:100]
    own = list(selectors.joined_by(me).order_by(*selectors.BY_NAME)) if me and not words else []
    others = selectors.listed(me, words=words).exclude(pk__in=[club.pk for club in own])
    found, more = paginate(request, others, selectors.BY_NAME)
    return render(request, "web/clubs/list.html", {"own": own, "clubs": found, "more": more, "words": words})


@page("GET", "POST")
def home(request: HttpRequest, slug: str) -> HttpResponse:
    me = viewer(request)
    club, form = selectors.visible_club(slug, me), AnnouncementForm(posted(request, "announce"))
    if request.method == "POST" and not form.is_bound:
        return _press_button(request, club)
    if form.is_valid():
        with form.catch_refusal():
            announcements.announce(slug=slug, organiser=signed_in(request), text=form.cleaned_data["text"])
            return redirect("club", club.slug)
    events = tournament_selectors.listed(me).filter(club=club, status__in=Tournament.UNFINISHED)
    values: dict[str, object] = {"form": form, "tournaments": events.order_by(*NEWEST_FIRST)[:10]}
    if me and selectors.own_role(club):
        said, more = paginate(request, selectors.announcements(club), ("-id",), size=10)
        waiting = selectors.board_games(club).filter(confirmer=None).order_by("pk")
        values |= {
            "announcements": said,
            "more": more,
            "weeks": weekly.weeks(club, list(club.puzzles.filter(week=founding.this_week(club)))),
            "board_games": [each for each in waiting if reports.may_confirm(club, each, me)],
            "requests": selectors.members(club, selectors.State.ASKED).count,
        }
    return render_tab(request, club, "home", form.status, **values)


def _press_button(request: HttpRequest, club: Club) -> HttpResponse:
    me, action = signed_in(request), request.POST.get("form")
    with refusal_as_message(request):
        if action == "join":
            members.join(slug=club.slug, player=me)
        elif action == "retract":
            announcements.retract(slug=club.slug, organiser=me, number=number_in(request))
        elif action == "leave":
            members.leave(slug=club.slug, player=me)
            return redirect("clubs")
    return redirect("club", club.slug)


@page()
def tournaments(request: HttpRequest, slug: str) -> HttpResponse:
    club = selectors.visible_club(slug, viewer(request))
    found, more = paginate(
        request, tournament_selectors.listed(viewer(request)).filter(club=club), NEWEST_FIRST
    )
    return render_tab(request, club, "tournaments", tournaments=found, more=more)


@page()
def games(request: HttpRequest, slug: str) -> HttpResponse:
    me = viewer(request)
    club = selectors.readable_club(slug, me)
    found, more = paginate(request, rankings.games_of(club, me), NEWEST_FIRST)
    return render_tab(request, club, "games", presenters=present_games(found, me), more=more)


@page()
def ranking(request: HttpRequest, slug: str) -> HttpResponse:
    club = selectors.readable_club(slug, viewer(request))
    now, founded = timezone.localdate(timezone=club.zone).year, club.created_at.astimezone(club.zone).year
    years = range(now, max(founded - 1, now - YEARS_OFFERED), -1)
    year = next((each for each in years if str(each) == request.GET.get("year")), None)
    rows = Paginator(rankings.ranking(club, year), ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render_tab(request, club, "ranking", rows=rows, years=years, year=year)


@page("GET", "POST")
def puzzles(request: HttpRequest, slug: str) -> HttpResponse:
    club, form = selectors.members_club(slug, viewer(request)), PuzzleChoiceForm(posted(request, "choose"))
    if form.is_valid():
        with form.catch_refusal("puzzle"):
            weekly.choose(slug=slug, organiser=signed_in(request), puzzle_id=form.cleaned_data["puzzle"])
            messages.success(request, _("That is this week’s puzzle now."))
            return redirect("club-weekly", club.slug)
    rows, more = paginate(request, club.puzzles.all(), weekly.LATEST_FIRST, size=10)
    return render_tab(
        request, club, "puzzles", form.status, form=form, weeks=weekly.weeks(club, rows), more=more
    )

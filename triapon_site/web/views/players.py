"""Profiles, the leaderboard and the inbox."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.notifications import inbox as notices
from games.play import selectors
from games.play.models import Game
from games.players import accounts, ratings
from games.players.authentication import signed_in, viewer
from games.players.models import Report
from triapon_site.web.presenters import charts
from triapon_site.web.views.decorators import listed, page
from triapon_site.web.views.lists import sheets

CHARTED_GAMES = 200


@page()
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, reader = accounts.find_player(name), viewer(request)
    games = selectors.seating(selectors.visible_games(reader), player).exclude(status=Game.Status.ABORTED)
    found, more = listed(request, games, selectors.NEWEST_FIRST, size=12)
    changes = list(player.rating_changes.filter(is_annulled=False).order_by("-id")[:CHARTED_GAMES])[::-1]
    reasons = {
        Report.Reason.ABUSE: _("Abuse"),
        Report.Reason.CHEATING: _("Cheating"),
        Report.Reason.COLLUSION: _("Ganging up"),
        Report.Reason.STALLING: _("Stalling"),
        Report.Reason.OTHER: _("Something else"),
    }
    values = {
        "player": player,
        "standing": ratings.standing_of(player),
        "chart": charts.rating_chart(changes) if changes else None,
        "sheets": sheets(found, reader),
        "more": more,
        "is_blocked": reader is not None and reader.blocks.filter(blocked=player).exists(),
        "reasons": reasons,
    }
    return render(request, "web/profile.html", values)


@page()
def leaderboard(request: HttpRequest) -> HttpResponse:
    standings, more = listed(request, ratings.leaderboard(), ratings.LEADERBOARD_ORDER, size=50)
    ahead = 0
    if standings and "cursor" in request.GET:
        top = standings[0]
        ahead = (
            ratings.leaderboard()
            .filter(score__gte=top.score)
            .exclude(score=top.score, pk__lte=top.pk)
            .count()
        )
    return render(request, "web/leaderboard.html", {"standings": standings, "more": more, "ahead": ahead})


@page()
def inbox(request: HttpRequest) -> HttpResponse:
    entries, more = listed(request, notices.entries(signed_in(request)), tuple(notices.ORDER))
    unread = [entry.pk for entry in entries if not entry.is_read]
    return render(request, "web/inbox.html", {"entries": entries, "more": more, "unread": unread})

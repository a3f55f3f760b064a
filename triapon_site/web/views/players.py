"""Profiles, the leaderboard and the inbox."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.notifications import inbox as inbox_notices
from games.play.archive.search import GameSearch
from games.play.archive.sitters import Sitter
from games.play.models import Game
from games.players import accounts, moderation, ratings
from games.players.authentication import signed_in, viewer
from games.players.models import Player
from games.text.seats import bot_label
from triapon_site.web.forms.players import ReportForm
from triapon_site.web.presenters import charts
from triapon_site.web.presenters.game import present_games
from triapon_site.web.presenters.statistics import statistics_values
from triapon_site.web.views.decorators import page
from triapon_site.web.views.pagination import next_address, paginate

CHARTED_GAMES = 200


@page("GET", "POST")
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = accounts.find_player(name)
    if request.method != "POST":
        about = {"game": request.GET.get("game", "")[:8], "message": request.GET.get("message", "")[:15]}
        return _render_profile(request, player, ReportForm(initial=about))
    me = signed_in(request)
    match request.POST.get("form"):
        case "block":
            moderation.block(player=me, other=player)
            messages.success(request, _("You have blocked %(name)s.") % {"name": player.username})
        case "unblock":
            moderation.unblock(player=me, other=player)
            messages.success(request, _("The block is lifted."))
        case _:
            form = ReportForm(request.POST)
            if form.is_valid():
                values = dict(form.cleaned_data)
                values["game_id"], values["message_id"] = values.pop("game"), values.pop("message")
                with form.catch_refusal():
                    moderation.report(player=me, other=player, **values)
            if form.errors:
                return _render_profile(request, player, form)
            messages.success(request, _("Thank you. The staff will look at it."))
    return redirect("profile", player.username)


def _render_profile(request: HttpRequest, player: Player, form: ReportForm) -> HttpResponse:
    reader = viewer(request)
    shown = [*Game.UNFINISHED, Game.Status.FINISHED]
    search = GameSearch(viewer=reader, player=Sitter.of_player(player), statuses=shown)
    found, cursor = search.page(request.GET.get("cursor"), 12)
    changes = list(player.rating_changes.filter(is_annulled=False).order_by("-id")[:CHARTED_GAMES])[::-1]
    values = {
        "player": player,
        "standing": ratings.standing_of(player),
        "chart": charts.rating_chart(changes) if changes else None,
        "presenters": present_games(found, reader),
        "more": next_address(request, cursor),
        **statistics_values(player, reader, request.GET.get("against", "")),
        "is_blocked": reader is not None and reader.blocks.filter(blocked=player).exists(),
        "form": form,
    }
    return render(request, "web/profile.html", values, status=form.status)


@page()
def leaderboard(request: HttpRequest) -> HttpResponse:
    is_programs = "programs" in request.GET
    ranked = ratings.leaderboard(programs=is_programs)
    standings, more = paginate(request, ranked, ratings.LEADERBOARD_ORDER, size=50)
    ahead = 0
    if standings and "cursor" in request.GET:
        top = standings[0]
        ahead = ranked.filter(score__gte=top.score).exclude(score=top.score, pk__lte=top.pk).count()
    levels = [(bot_label(each.level), each) for each in ratings.level_ratings()[::-1]] if is_programs else []
    values = {
        "standings": standings,
        "more": more,
        "ahead": ahead,
        "is_programs": is_programs,
        "levels": levels,
    }
    return render(request, "web/leaderboard.html", values)


@page()
def inbox(request: HttpRequest) -> HttpResponse:
    notices, more = paginate(request, inbox_notices.entries(signed_in(request)), tuple(inbox_notices.ORDER))
    entries = inbox_notices.render(notices)
    unread = [entry.id for entry in entries if not entry.is_read]
    return render(request, "web/inbox.html", {"entries": entries, "more": more, "unread": unread})

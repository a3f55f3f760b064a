"""Those whom one follows: their games, and finding, following and unfollowing them."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.play import selectors
from games.play.models import Game
from games.players import accounts, following
from games.players.authentication import signed_in
from triapon_site.web.forms.players import FindPlayerForm
from triapon_site.web.views.decorators import page
from triapon_site.web.views.lists import PAGE_SIZE
from triapon_site.web.views.live_lists import render_list
from triapon_site.web.views.pagination import paginate
from triapon_site.web.views.redirects import next_address


@page()
def games(request: HttpRequest) -> HttpResponse:
    """Open tables come first."""
    player, is_past = signed_in(request), "past" in request.GET
    shown = Q(status=Game.Status.FINISHED) if is_past else Q(status=Game.Status.ACTIVE) | Q(is_listed=True)
    theirs = selectors.with_followed(selectors.visible_games(player).filter(shown), player)
    found, more = paginate(request, theirs, ("-is_listed", *selectors.NEWEST_FIRST), size=PAGE_SIZE)
    follows_any = bool(found) or following.followed_by(player).exists()
    return render_list(
        request, "friends", found, {"more": more, "is_past": is_past, "follows_any": follows_any}
    )


@page()
def players(request: HttpRequest) -> HttpResponse:
    player, form = signed_in(request), FindPlayerForm(request.GET)
    start = form.cleaned_data["q"] if form.is_valid() else ""
    listed = accounts.search_players(start).exclude(pk=player.pk) if start else following.followed_by(player)
    found, more = paginate(request, following.with_followed(listed, player), following.FOLLOWED_FIRST)
    values = {"form": form, "start": start, "players": found, "more": more}
    return render(request, "web/friends/players.html", values, status=form.status)


@page("POST")
def follow(request: HttpRequest, name: str) -> HttpResponse:
    player, other = signed_in(request), accounts.find_player(name)
    if "stop" in request.POST:
        following.unfollow(player=player, other=other)
        messages.success(request, _("You no longer follow %(name)s.") % {"name": other.username})
    else:
        following.follow(player=player, other=other)
        messages.success(request, _("You follow %(name)s. They are not told.") % {"name": other.username})
    return redirect(next_address(request, reverse("profile", args=[other.username])))

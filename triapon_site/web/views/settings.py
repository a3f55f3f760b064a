"""The settings page. Its forms call the API, except the board's look, which a visitor may choose too."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.notifications import endpoints
from games.notifications.kinds import optional_kinds
from games.notifications.models import Channel
from games.notifications.preferences import is_chosen, preferences_of
from games.play.clocks import vacations
from games.play.notices import calendar
from games.players.accounts import time_zones
from games.players.authentication import viewer
from games.players.models import Player
from triapon_site.accounts import services
from triapon_site.web.examples import EXAMPLES
from triapon_site.web.preferences import Preferences
from triapon_site.web.views.decorators import page

_COOKIE_LIFE = timedelta(days=365)


def _account(player: Player) -> dict[str, Any]:
    mail = preferences_of(player)
    labels = {
        Channel.MAIL: _("Mail"),
        Channel.PUSH: _("Push"),
        Channel.INBOX: _("Inbox"),
        Channel.WEBHOOK: _("Hook"),
    }
    # A channel that a kind does not use is None.
    kinds = [
        (
            kind,
            [
                (way.value, label, is_chosen(mail, kind, way) if way in kind.channels else None)
                for way, label in labels.items()
            ],
        )
        for kind in optional_kinds()
    ]
    return {
        "mail": mail,
        "guard": player.reset_guard(),
        "channels": labels.values(),
        "kinds": kinds,
        "hours": range(24),
        "zones": time_zones().values(),
        "allowance": vacations.allowance_left(player, timezone.now()),
        "tokens": player.tokens.order_by("-id"),
        "webhooks": endpoints.webhooks_of(player),
        "subscriptions": endpoints.subscriptions_of(player),
        "blocks": player.blocks.select_related("blocked").order_by("-id"),
        "calendar_url": calendar.feed_url(player),
    }


@page("GET", "POST")
def settings(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    if request.method != "POST":
        values = _account(player) if player else {}
        return render(request, "web/settings/page.html", values | {"example": EXAMPLES["medium"][0]})
    confirm = "on" if "confirm" in request.POST else "off"
    chosen = Preferences.from_choices(request.POST.get("theme"), request.POST.get("shade"), confirm)
    response = redirect("/settings")
    if player:
        services.change_settings(player=player, changes=vars(chosen))
    else:
        for name, value in {"theme": chosen.theme, "shade": chosen.shade, "confirm": confirm}.items():
            response.set_cookie(name, value, max_age=_COOKIE_LIFE, samesite="Lax", httponly=True)
    messages.success(request, _("Saved."))
    return response

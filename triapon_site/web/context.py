"""What every template can use. The counts are lazy, so a fragment that shows none asks for none."""

from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import SimpleLazyObject

from games.notifications import inbox
from games.play import selectors
from games.players.models import Player
from triapon_site.front.tail import TAIL
from triapon_site.web.preferences import display_settings_of

_ACCOUNT_ROUTES = {"sign-up", "sign-in", "sign-out", "forgot-password", "reset-password", "verify"}


def site(request: HttpRequest) -> dict[str, object]:
    # A request that is refused early has no user yet.
    user = getattr(request, "user", None)
    me = user if isinstance(user, Player) else None
    values: dict[str, object] = {
        "base_url": settings.BASE_URL,
        "me": me,
        "has_streams": TAIL in request.META,
        "look": display_settings_of(request, me),
    }
    # Whoever follows a link from a mail, and then signs in, wants to be back where it led.
    route = request.resolver_match.url_name if request.resolver_match else None
    back = "" if route in _ACCOUNT_ROUTES else f"?next={quote(request.path)}"
    values["sign_in_url"] = reverse("sign-in") + back
    if me:
        values["waiting_count"] = SimpleLazyObject(selectors.waiting_on(me).count)
        values["unread_count"] = SimpleLazyObject(inbox.unread(me).count)
    return values

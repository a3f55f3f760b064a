"""What every template can use. The counts are lazy, so a fragment that shows none asks for none."""

from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.notifications import inbox
from games.play import selectors
from games.players.models import Player
from triapon_site.web.preferences import preferences_of


def site(request: HttpRequest) -> dict[str, object]:
    # A request that is refused early has no user yet.
    user = getattr(request, "user", None)
    me = user if isinstance(user, Player) else None
    values: dict[str, object] = {"base_url": settings.BASE_URL, "me": me, "look": preferences_of(request, me)}
    # Whoever follows a link from a mail, and then signs in, wants to be back where it led.
    is_account_page = request.path.startswith(("/sign-", "/reset", "/verify/"))
    values["sign_in_url"] = "/sign-in" if is_account_page else f"/sign-in?next={quote(request.path)}"
    if me:
        values["waiting_count"] = SimpleLazyObject(selectors.waiting_on(me).count)
        values["unread_count"] = SimpleLazyObject(inbox.unread(me).count)
    return values

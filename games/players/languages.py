"""Which language a request is answered in. The site's middleware undoes what is activated here."""

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from games.players.models import Player

# The name of the switch's query parameter, and of the cookie that remembers it.
SWITCH = "language"


def known(code: str | None) -> str | None:
    """Ours for a code such as `de-CH`."""
    plain = (code or "").lower().partition("-")[0]
    return plain if plain in dict(settings.LANGUAGES) else None


def accepted(request: HttpRequest) -> str | None:
    """The best of ours that `Accept-Language` names."""
    wishes = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
    return next(filter(None, (known(code) for code, weight in wishes if weight)), None)


def switched_to(request: HttpRequest) -> str | None:
    try:
        return known(request.GET.get(SWITCH))
    except TooManyFieldsSent:
        # The page that refuses this query needs a language too.
        return None


def activate_for_api(request: HttpRequest, player: Player) -> None:
    if not accepted(request):
        translation.activate(player.language)


def activate_for_link(request: HttpRequest, reader: Player) -> None:
    """The page behind a mail's link goes on in the mail's language, until its switch is used."""
    translation.activate(switched_to(request) or reader.language)

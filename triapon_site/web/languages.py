"""Which language a page is in: the account's, or else the visitor's choice, or else the browser's."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JavaScriptCatalog

from games.players.languages import SWITCH, accepted, known, switched_to
from triapon_site.web.preferences import COOKIE_LIFE


def of_visitor(request: HttpRequest) -> str:
    chosen = switched_to(request) or known(request.COOKIES.get(SWITCH))
    return chosen or accepted(request) or settings.LANGUAGE_CODE


def remember(response: HttpResponseBase, language: str) -> None:
    response.set_cookie(SWITCH, language, max_age=COOKIE_LIFE, samesite="Lax", httponly=True)


@cache
def module_catalogue(language: str) -> dict[str, object]:
    """The translations that `gettext` in js/text.js looks up."""
    if language == settings.LANGUAGE_CODE:
        return {}
    view = JavaScriptCatalog()
    view.translation = DjangoTranslation(language, domain="djangojs", localedirs=[])
    return dict(view.get_catalog())

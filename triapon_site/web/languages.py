"""Which language a page is in. Only those with a compiled catalogue in `locale/` are offered."""

from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JavaScriptCatalog


@cache
def translated() -> frozenset[str]:
    catalogues = (
        path for root in settings.LOCALE_PATHS for path in Path(root).glob("*/LC_MESSAGES/django.mo")
    )
    return frozenset(translation.to_language(path.parts[-3]) for path in catalogues)


def preferred(request: HttpRequest) -> str:
    asked = translation.get_language_from_request(request) if translated() else ""
    return asked if asked in translated() else settings.LANGUAGE_CODE


@cache
def module_catalogue(language: str) -> dict[str, object]:
    """The translations that `gettext` in js/text.js looks up."""
    if language not in translated():
        return {}
    view = JavaScriptCatalog()
    view.translation = DjangoTranslation(language, domain="djangojs", localedirs=[])
    return dict(view.get_catalog())

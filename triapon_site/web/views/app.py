"""What makes the site installable: its manifest, its service worker, and the page for no connection."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.players.languages import SWITCH
from triapon_site.web import assets


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": assets.url(f"icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    values = {
        "id": reverse("front"),
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,
        "description": _("A game of marbles for three"),
        "start_url": reverse("front"),
        "display": "standalone",
        "theme_color": "#1f3a34",
        "background_color": "#1f3a34",
        "icons": icons,
        "shortcuts": [
            {"name": _("My games"), "url": reverse("my-games")},
            {"name": _("Today’s puzzle"), "url": reverse("daily-puzzle")},
        ],
    }
    headers = {"Cache-Control": "max-age=86400"}
    return JsonResponse(values, content_type="application/manifest+json", headers=headers)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    # The worker fetches it without cookies.
    offline_page = reverse("offline", query={SWITCH: get_language()})
    kept = [offline_page, *map(assets.url, ("site.css", "icon.svg", "icon-192.png"))]
    constants = f"const KEPT = {json.dumps(kept)};\nconst MY_GAMES = {json.dumps(reverse('my-games'))};"
    source = f"{constants}\n{assets.sources()['js/service-worker.js']}"
    return HttpResponse(source, content_type="text/javascript", headers={"Cache-Control": "no-cache"})


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("web/offline.html"))


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask for this beside pages that name no icon, such as the admin's."""
    return redirect(assets.url("icon-192.png"))

"""Pages with a list of games that js/pages/list.js keeps current."""

import hashlib
from collections.abc import Mapping, Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from games.play.models import Game
from games.players.authentication import viewer
from triapon_site.web.presenters.game import present_games

# In a request it names the list that is shown, and asks for the list alone.
HEADER = "Triapon-List"


def wants_list_alone(request: HttpRequest) -> bool:
    return HEADER in request.headers


def render_list(
    request: HttpRequest,
    name: str,
    games: Sequence[Game],
    values: Mapping[str, object],
    *,
    around: Mapping[str, object] | None = None,
    url: str = "",
    status: int = 200,
) -> HttpResponse:
    """`values` are for `web/lists/NAME.html`, and are plain. `around` is for the page `web/NAME.html`."""
    reader = viewer(request)
    shown = (reader and reader.pk, [(game.pk, game.version) for game in games], values)
    version = hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
    if request.headers.get(HEADER) == version:
        response = HttpResponse(status=204)
    else:
        folder = "web/lists" if wants_list_alone(request) else "web"
        own = {"list_url": url or request.get_full_path(), "list_version": version}
        context = {**(around or {}), **values, **own, "presenters": present_games(games, reader)}
        response = render(request, f"{folder}/{name}.html", context, status=status)
    response[HEADER] = version
    patch_vary_headers(response, [HEADER])
    return response

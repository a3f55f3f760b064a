"""Searching the finished games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.players.authentication import viewer
from triapon_site.web.forms.search import SearchForm
from triapon_site.web.presenters.game import present_games
from triapon_site.web.views.decorators import page
from triapon_site.web.views.pagination import next_address

PAGE_SIZE = 24
MOST_NAMED = 10


@page()
def search(request: HttpRequest) -> HttpResponse:
    reader = viewer(request)
    form = SearchForm(request.GET, reader)
    ignored = [name[:40] for name in request.GET if name not in (*form.fields, "cursor")][:MOST_NAMED]
    values: dict[str, object] = {"form": form, "ignored": ", ".join(ignored)}
    if form.is_valid():
        # A browser sends the empty fields too, which make an address that nobody would share.
        if not ignored and not all(request.GET.values()):
            return redirect(reverse("search", query=form.address()))
        games, cursor = form.search.page(request.GET.get("cursor"), PAGE_SIZE)
        asked = form.export_address()
        values |= {
            "presenters": present_games(games, reader),
            "more": next_address(request, cursor),
            "records_url": reverse("api-games-export", query=asked),
            "lines_url": reverse("api-games-export", query=asked | {"format": "ndjson"}),
        }
    return render(request, "web/archive/search.html", values, status=form.status)

"""The daily puzzles as an Atom feed."""

from datetime import UTC, datetime, time

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from games.players.languages import SWITCH
from games.text import punctuated
from games.text import puzzles as text
from games.text.moves import position_words
from games.text.times import in_figures
from puzzles import selectors
from puzzles.catalog import daily
from puzzles.models import clean_title

ENTRIES = 30


@require_safe
def atom(request: HttpRequest) -> HttpResponse:
    site = settings.BASE_URL
    # A feed reader has no cookie, so each language has an address of its own.
    query = {} if get_language() == settings.LANGUAGE_CODE else {SWITCH: get_language()}
    feed = Atom1Feed(
        title=str(text.FEED_TITLE),
        link=site + reverse("daily-puzzle"),
        description="",
        subtitle=str(text.FEED_SUBTITLE),
        author_name=settings.SITE_NAME,
        feed_url=site + reverse("puzzle-feed", query=query),
        language=get_language(),
    )
    for day in selectors.archive(None).order_by("-date")[:ENTRIES]:
        puzzle, midnight = day.puzzle, datetime.combine(day.date, time.min, UTC)
        picture = site + reverse("api-puzzle-png", args=[puzzle.pk])
        words = position_words(puzzle.start().position)
        feed.add_item(
            title=str(
                text.FEED_ENTRY(date=in_figures(day.date), title=clean_title(puzzle.title) or puzzle.task)
            ),
            link=site + puzzle.get_absolute_url(),
            description=format_html(
                '<p>{}</p><img src="{}" alt="{}">', punctuated(puzzle.task), picture, words
            ),
            unique_id=site + daily.path_of(day.date),
            pubdate=midnight,
            updateddate=midnight,
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)

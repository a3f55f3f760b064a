"""The daily puzzles as an Atom feed."""

from datetime import UTC, datetime, time

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html
from django.views.decorators.http import require_safe

from games.drawing import board_words
from puzzles import selectors

ENTRIES = 30


@require_safe
def atom(request: HttpRequest) -> HttpResponse:
    site = settings.BASE_URL
    feed = Atom1Feed(
        title="Triapon: the daily puzzle",
        link=f"{site}/puzzles/daily",
        description="",
        subtitle="One proved puzzle a day.",
        author_name="Triapon",
        feed_url=f"{site}/puzzles/feed.atom",
        language="en",
    )
    for day in selectors.archive(None).order_by("-date")[:ENTRIES]:
        puzzle, midnight = day.puzzle, datetime.combine(day.date, time.min, UTC)
        picture = f"{site}/api/v1/puzzles/{puzzle.pk}/board.png"
        words = board_words(puzzle.start().position)
        feed.add_item(
            title=f"{day.date}: {puzzle.title or puzzle.task}",
            link=site + puzzle.get_absolute_url(),
            description=format_html('<p>{}.</p><img src="{}" alt="{}">', puzzle.task, picture, words),
            unique_id=f"{site}/puzzles/daily?date={day.date}",
            pubdate=midnight,
            updateddate=midnight,
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from games.play.notices import calendar
from games.service.problems import NotFound


@require_safe
def calendar_feed(request: HttpRequest, token: str) -> HttpResponseBase:
    try:
        player = calendar.feed_owner(token)
    except NotFound as problem:
        raise Http404(problem.detail) from None
    headers = {"Cache-Control": "private, no-cache", "X-Robots-Tag": "noindex"}
    respond = StreamingHttpResponse if calendar.is_long(player) else HttpResponse
    return respond(calendar.feed_chunks(player), "text/calendar; charset=utf-8", headers=headers)


urlpatterns = [path("calendar/<token>.ics", calendar_feed, name="calendar-feed")]

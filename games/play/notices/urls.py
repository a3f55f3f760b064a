from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from games.play.notices import calendar
from games.service.problems import NotFound


@require_safe
def calendar_feed(request: HttpRequest, token: str) -> HttpResponse:
    try:
        player = calendar.feed_owner(token)
    except NotFound as problem:
        raise Http404(problem.detail) from None
    headers = {"Cache-Control": "private, no-cache", "X-Robots-Tag": "noindex"}
    return HttpResponse(calendar.feed(player), "text/calendar; charset=utf-8", headers=headers)


urlpatterns = [path("calendar/<token>.ics", calendar_feed, name="calendar-feed")]

"""Where a reader without an account is."""

from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.http import HttpRequest

from games.players.accounts import time_zones


def browser_zone(request: HttpRequest) -> ZoneInfo:
    """js/site.js leaves the browser's time zone in a cookie."""
    return ZoneInfo(time_zones().get(unquote(request.COOKIES.get("zone", "")).lower(), "UTC"))

"""Every address that the web app serves, so that a new page cannot be left out of a test."""

import re

from triapon_site.web.urls import urlpatterns


def every_address(**parts):
    """`parts` fills in the routes' variables."""
    parts = {"token": "1-a-b", "number": 1, "slug": "none", "tournament_id": "nowhere1"} | parts
    return [
        "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda at: str(parts[at[1]]), str(route.pattern))
        for route in urlpatterns
    ]

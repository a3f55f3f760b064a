"""What the tests of this folder share, besides fixtures."""

import re
from datetime import UTC, datetime

# A Monday.
START = datetime(2027, 1, 4, 9, 30, tzinfo=UTC)
# Red can capture with h3-g3, and must say which marble.
MIDDLE_GAME = "y/../y.y/...b/b.b.y/....../rr...../..r...../r.....b.. r 0,0,0 0 standard"


def text_of(message):
    """The plain part, on one line."""
    return " ".join(message.get_body("plain").get_content().split())


def link_in(message, label):
    """The path of the link that follows `label` in the plain part."""
    return re.search(rf"{label}: http://testserver(\S+)", text_of(message))[1]

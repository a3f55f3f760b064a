"""Event streams that cannot be opened."""

from games.text import Wording

PLAYER_LIMIT = Wording("stream.player_limit", "you have too many streams open: the most is %(most)s")
ADDRESS_LIMIT = Wording(
    "stream.address_limit", "too many streams are open from this address: the most is %(most)s"
)
SITE_FULL = Wording("stream.site_full", "the site has no room for another stream: poll, or try again later")

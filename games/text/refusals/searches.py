"""Searching games, and statistics."""

from games.text import Wording

WHOSE_SEAT = Wording(
    "search.whose_seat",
    "place and colour are those of a player, so give player too",
    for_players=Wording("search.whose_seat.players", "name the player whose place or colour you mean"),
)
ME_WITHOUT_ACCOUNT = Wording("search.me_without_account", "sign in to search for your own games")
AGAINST_SELF = Wording("search.against_self", "a head-to-head needs two different players")

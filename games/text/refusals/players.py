"""Other players: finding, following, blocking and reporting them."""

from games.text import Wording

UNKNOWN = Wording("player.unknown", "there is no player called %(name)s")
CLOSED = Wording("player.closed", "one of the players has closed their account")
BLOCKS_SELF = Wording("player.blocks_self", "you cannot block yourself")
TOO_MANY_BLOCKS = Wording("player.too_many_blocks", "you can block at most %(most)s players")
REPORTS_SELF = Wording("player.reports_self", "you cannot report yourself")
FOLLOWS_SELF = Wording("player.follows_self", "you cannot follow yourself")
FOLLOW_BLOCKED = Wording("player.follow_blocked", "you cannot follow %(name)s")
TOO_MANY_FOLLOWS = Wording("player.too_many_follows", "you can follow at most %(most)s players")
CLOSED_OR_BANNED = Wording("player.closed_or_banned", "the account of %(name)s is closed or banned")

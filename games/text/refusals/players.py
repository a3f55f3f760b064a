"""Other players: finding, blocking and reporting them."""

from games.text import Wording

UNKNOWN = Wording("player.unknown", "there is no player called %(name)s")
CLOSED = Wording("player.closed", "one of the players has closed their account")
BLOCKS_SELF = Wording("player.blocks_self", "you cannot block yourself")
TOO_MANY_BLOCKS = Wording("player.too_many_blocks", "you can block at most %(most)s players")
REPORTS_SELF = Wording("player.reports_self", "you cannot report yourself")

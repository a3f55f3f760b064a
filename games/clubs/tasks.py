"""Clubs have no task of their own. Every process imports this module."""

from games.clubs import letters, replies
from games.clubs.board import records
from games.notifications import kinds
from games.play import selectors as game_selectors

for kind in letters.KINDS:
    kinds.register(kind)
replies.register()
game_selectors.also_show(records.games_shown_to)

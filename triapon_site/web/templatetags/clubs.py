"""Helpers for the templates that show a club's games, also on other pages."""

from django import template

from games.clubs import selectors
from games.clubs.models import BoardGame
from games.engine import COLOURS
from games.play.models import Game
from games.players.models import Player

register = template.Library()


@register.filter
def by_place(report: BoardGame) -> list[tuple[int, str, Player]]:
    """Each player's place, their colour's letter, and the player."""
    order = sorted(COLOURS, key=lambda colour: report.ranks[colour])
    return [(int(report.ranks[colour]), colour.letter, report.players[colour]) for colour in order]


@register.simple_tag
def board_game_of(game: Game, viewer: Player | None) -> BoardGame | None:
    if not (game.is_arranged and game.private and game.is_over):
        return None
    reports = BoardGame.objects.filter(game=game, club__in=selectors.visible_to(viewer or None))
    return reports.select_related("club").first()

"""Helpers for the templates that show a tournament, also on other pages."""

from django import template

from games.play.models import Game
from games.players.models import Player
from games.tournaments import descriptions, selectors
from games.tournaments.models import Table, Tournament

WINS_SHOWN = 20

register = template.Library()

register.filter("points", descriptions.points)
register.filter("format_of", descriptions.format_of)
register.filter("games_of", descriptions.games_of)
register.filter("describe", descriptions.describe)


@register.simple_tag
def table_of(game: Game, viewer: Player | None) -> Table | None:
    return selectors.table_of(game, viewer or None)


@register.simple_tag
def tournaments_won(player: Player, viewer: Player | None) -> list[Tournament]:
    return list(selectors.won_by(selectors.listed(viewer or None), player).order_by("-ended_at")[:WINS_SHOWN])

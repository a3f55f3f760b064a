"""Helpers for the templates that show statistics."""

from django import template

from games.play.archive import statistics
from games.play.archive.statistics import HeadToHead, Statistics
from games.play.models import Game
from games.players.models import Player
from triapon_site.web.forms import choices

register = template.Library()


@register.simple_tag
def rivalries_in(game: Game, viewer: Player | None) -> list[HeadToHead]:
    """Of those who have finished a game together."""
    return [pair for pair in statistics.rivalries_in(game, viewer or None) if pair.games]


@register.filter
def variant_rows(found: Statistics) -> list[tuple[str, str, list[int]]]:
    return [(variant, label, found.by_variant[variant]) for variant, label in choices.variants()]

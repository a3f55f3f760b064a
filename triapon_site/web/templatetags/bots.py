"""Helpers for the results against the bots on a profile."""

from django import template

from games.play.bots.results import BotResults, results_of
from games.players.models import Player
from games.text.seats import bot_label

register = template.Library()

register.filter("bot_label", bot_label)


@register.simple_tag
def bot_results(player: Player, viewer: Player | None) -> BotResults:
    return results_of(player, viewer or None)

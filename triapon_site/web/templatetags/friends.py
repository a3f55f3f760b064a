from django import template

from games.players.models import Player

register = template.Library()


@register.filter
def follows(reader: Player, other: Player) -> bool:
    return reader.follows.filter(followed=other).exists()

"""The language of what a player is sent. Pages and the API follow the request instead."""

from django.conf import settings
from django.utils import translation

from games.players.models import Player


def language_of(player: Player) -> translation.override:
    """Use it in a `with`. Every player reads the site's language."""
    return translation.override(settings.LANGUAGE_CODE)

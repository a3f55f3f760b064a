"""The language and time zone of what a player is sent. Pages and the API follow the request instead."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone, translation

from games.players.models import Player


@contextmanager
def as_read_by(player: Player) -> Iterator[None]:
    with translation.override(player.language), timezone.override(player.zone):
        yield

"""A club's row is locked after any player's, and before any tournament's or game's."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction

from games.clubs.models import Club
from games.players.locks import lock_players
from games.players.models import Player

Finder = Callable[[str, Player], Club]


def lock_row(club_id: int) -> Club:
    return Club.objects.select_for_update(no_key=True).get(pk=club_id)


@contextmanager
def lock_club(slug: str, player: Player, find: Finder, others: Iterable[Player] = ()) -> Iterator[Club]:
    """`find` is the selector that checks the player's right, which then holds for the transaction."""
    with transaction.atomic():
        lock_players(player, others)
        list(Club.objects.select_for_update(no_key=True).filter(slug=slug.strip().lower()).values_list("pk"))
        yield find(slug, player)

"""Players' rows are locked before any game's, and by id."""

from collections.abc import Iterable

from games.players.models import Player
from games.service.problems import Invalid, Unauthenticated
from games.text.refusals import accounts as account_refusals
from games.text.refusals import players as refusals


def lock_players(player: Player, others: Iterable[Player] = ()) -> None:
    """Until the transaction ends, none of them can close their account or block anybody.

    Raises Unauthenticated if `player`'s account is closed already, and Invalid if another's is.
    """
    ids = {player.pk, *(other.pk for other in others)}
    # A key lock would block the notices that moves write.
    rows = Player.objects.select_for_update(no_key=True).filter(pk__in=ids, is_active=True).order_by("pk")
    closed = ids.difference(rows.values_list("pk", flat=True))
    if player.pk in closed:
        raise Unauthenticated(account_refusals.CLOSED)
    if closed:
        raise Invalid(refusals.CLOSED)

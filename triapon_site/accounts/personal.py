"""All of a player's data: to download, or to erase."""

from django.db import transaction

import games.notifications.personal
import games.play.personal
import games.players.personal
import puzzles.personal
from games.players.accounts import confirm_password
from games.players.models import Player
from games.service.limits import Limit

EXPORTS = Limit("downloads of your data", 10, 3600)

# From the top layer down: leaving games still needs the account.
_APPS = (puzzles.personal, games.play.personal, games.notifications.personal, games.players.personal)


def export_all(player: Player) -> dict[str, object]:
    """Raises RateLimited."""
    EXPORTS.spend(player.pk)
    return {name: part for app in reversed(_APPS) for name, part in app.export(player).items()}


def delete_account(*, player: Player, password: str) -> None:
    """Leaves every game, and erases all but the moves. Raises Forbidden or RateLimited."""
    if player.has_usable_password():
        confirm_password(player=player, password=password)
    erase_all(player)


def erase_all(player: Player) -> None:
    # Game by game first: one transaction over them all could deadlock with games that are ending.
    games.play.personal.leave_all(player)
    with transaction.atomic():
        for app in _APPS:
            app.erase(player)

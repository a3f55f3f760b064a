"""Mail about the account itself."""

from games.players.models import Player


def send_verification(player: Player) -> None:
    """Mail `links.verification_link` to the player's unverified address."""


def send_reset(player: Player) -> None:
    """Mail `links.reset_link` to the player's verified address."""


def address_verified(player: Player) -> None:
    """The player has just shown that their address works."""

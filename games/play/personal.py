"""This app's share of a player's data."""

from games.players.models import Player


def export(player: Player) -> dict[str, object]:
    return {}


def erase(player: Player) -> None:
    pass

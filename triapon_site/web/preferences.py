"""How the site looks and behaves for a reader: from their account, or from cookies if they have none."""

from dataclasses import dataclass
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.http import HttpRequest

from games.players.accounts import time_zones
from games.players.models import Player


@dataclass(frozen=True)
class Preferences:
    theme: str = Player.Theme.CLASSIC
    shade: str = Player.Shade.AUTO
    confirm_moves: bool = True

    @classmethod
    def from_choices(cls, theme: str | None, shade: str | None, confirm: str | None) -> "Preferences":
        """Anything unknown falls back to the default."""
        return cls(
            theme if theme and theme in Player.Theme.values else cls.theme,
            shade if shade and shade in Player.Shade.values else cls.shade,
            confirm != "off",
        )


def preferences_of(request: HttpRequest, player: Player | None) -> Preferences:
    if player:
        return Preferences(player.theme, player.shade, player.confirm_moves)
    return Preferences.from_choices(*map(request.COOKIES.get, ("theme", "shade", "confirm")))


def browser_zone(request: HttpRequest) -> ZoneInfo:
    """js/site.js leaves the browser's time zone in a cookie."""
    return ZoneInfo(time_zones().get(unquote(request.COOKIES.get("zone", "")).lower(), "UTC"))

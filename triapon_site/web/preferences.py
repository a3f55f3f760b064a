"""How the site looks and behaves for a reader: from their account, or from cookies if they have none."""

from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest, HttpResponse

from games.players.models import Player
from games.players.zones import browser_zone as browser_zone

COOKIE_LIFE = timedelta(days=365)


@dataclass(frozen=True)
class DisplaySettings:
    theme: str = Player.Theme.CLASSIC
    shade: str = Player.Shade.AUTO
    confirm_moves: bool = True
    label_holes: bool = False

    @classmethod
    def from_choices(
        cls, theme: str | None, shade: str | None, *, confirm_moves: bool, label_holes: bool
    ) -> "DisplaySettings":
        """Anything unknown falls back to the default."""
        return cls(
            theme if theme and theme in Player.Theme.values else cls.theme,
            shade if shade and shade in Player.Shade.values else cls.shade,
            confirm_moves,
            label_holes,
        )

    def set_cookies(self, response: HttpResponse) -> None:
        cookies = {
            "theme": self.theme,
            "shade": self.shade,
            "confirm": "on" if self.confirm_moves else "off",
            "labels": "on" if self.label_holes else "off",
        }
        for name, value in cookies.items():
            response.set_cookie(name, value, max_age=COOKIE_LIFE, samesite="Lax", httponly=True)


def display_settings_of(request: HttpRequest, player: Player | None) -> DisplaySettings:
    if player:
        return DisplaySettings(player.theme, player.shade, player.confirm_moves, player.label_holes)
    theme, shade, confirm, labels = map(request.COOKIES.get, ("theme", "shade", "confirm", "labels"))
    return DisplaySettings.from_choices(
        theme, shade, confirm_moves=confirm != "off", label_holes=labels == "on"
    )

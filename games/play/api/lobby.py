"""The old name, until nothing imports it."""

from games.play.api.serializers import lobby

ClockChoiceSerializer, NewGameSerializer = lobby.ClockChoiceSerializer, lobby.NewGameSerializer
LobbyQuery, WishSerializer = lobby.LobbyQuery, lobby.WishSerializer


class LobbyView:
    columns = {
        "variant": "variant",
        "rated": "rated",
        "clock": "clock_kind",
        "min_seconds": "clock_seconds__gte",
        "max_seconds": "clock_seconds__lte",
    }

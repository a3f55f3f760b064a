"""The old name, until nothing imports it."""

from games.players.api.serializers import SignInSerializer  # noqa: F401

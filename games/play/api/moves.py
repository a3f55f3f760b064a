"""The old name, until nothing imports it."""

from games.play.api.serializers.moves import MoveSerializer  # noqa: F401

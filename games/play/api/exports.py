"""The old name, until nothing imports it."""

from games.service.limits import PICTURES  # noqa: F401

"""What a page shows of a game, a position or a rating."""

from triapon_site.web.presenters import board as scenes  # noqa: F401

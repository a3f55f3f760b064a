"""Keeps a dead Redis from costing every request a timeout."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

logger = logging.getLogger(__name__)

REST_SECONDS = 3

Answer = TypeVar("Answer")


class Breaker:
    def __init__(self, name: str) -> None:
        self._name = name
        self._resting_until = 0.0

    def attempt(self, action: Callable[[], Answer]) -> Answer | None:
        """What `action` returns, or None if it fails or has just failed."""
        if time.monotonic() < self._resting_until:
            return None
        try:
            return action()
        except Exception as error:
            logger.warning("Going on without %s: %r", self._name, error)
            self._resting_until = time.monotonic() + REST_SECONDS
            return None

"""Tells the web processes what has just changed, so that their streams need not wait for the next poll.

It only hurries things along: whatever is lost here, the poll finds in the database.
"""

import logging
import threading
import time
from collections.abc import Callable, Collection
from functools import cache

from django.conf import settings
from django.db import transaction
from redis import Redis, RedisError

from games.service.breaker import REST_SECONDS, Breaker

logger = logging.getLogger(__name__)

LOBBY = "lobby"
_CHANNEL = "triapon.changes"
_PING_SECONDS = 30

Listener = Callable[[Collection[str]], None]

_breaker = Breaker("hurrying the streams")
_listeners: list[Listener] = []


def game_topic(game_id: str) -> str:
    return f"game:{game_id}"


def player_topic(player_id: int) -> str:
    return f"player:{player_id}"


@cache
def _redis(url: str) -> Redis:
    return Redis.from_url(url, **settings.REDIS_TIMEOUTS)


def announce(topics: Collection[str]) -> None:
    """Once the current transaction has committed. Without Redis, only this process hears. Never raises."""

    def publish() -> None:
        if settings.REDIS_URL:
            _breaker.attempt(lambda: _redis(settings.REDIS_URL).publish(_CHANNEL, " ".join(topics)))
        else:
            for listener in _listeners:
                listener(topics)

    transaction.on_commit(publish)


def listen(listener: Listener) -> None:
    """For as long as this process lives. `listener` is called from any thread, and must be quick."""
    if settings.REDIS_URL:
        threading.Thread(target=_subscribe, args=(listener,), name="changes", daemon=True).start()
    else:
        _listeners.append(listener)


def _subscribe(listener: Listener) -> None:
    while True:
        try:
            with _redis(settings.REDIS_URL).pubsub() as channel:  # type: ignore[no-untyped-call]
                channel.subscribe(_CHANNEL)
                while True:
                    message = channel.get_message(timeout=_PING_SECONDS)
                    if message is None:
                        # A connection that has died in silence fails only once it is written to.
                        channel.ping()
                    elif message["type"] == "message":
                        listener(message["data"].decode().split())
        except (RedisError, OSError) as error:
            logger.info("Streams go on without Redis: %r", error)
            time.sleep(REST_SECONDS)

"""Hands work to Celery. The broker only hurries things along: whatever it drops, the sweep finds again."""

from typing import Any, Final

from celery import Task, current_app
from django.db import transaction
from kombu.exceptions import OperationalError
from redis import RedisError

from games.service.breaker import Breaker

# Searches have queues of their own, so that mail never waits for a bot, nor a bot for a proof.
DEFAULT: Final = "default"
BOTS: Final = "bots"
ANALYSIS: Final = "analysis"
QUEUES = (DEFAULT, BOTS, ANALYSIS)

_breaker = Breaker("the broker")


def enqueue(
    task: "Task[Any, Any]", *args: object, queue: str = DEFAULT, countdown: float | None = None
) -> None:
    """Queue `task` once the current transaction has committed. Never raises."""
    transaction.on_commit(lambda: publish(task, args, queue, countdown or 0))


def publish(task: "Task[Any, Any]", args: tuple[object, ...], queue: str, countdown: float) -> None:
    _breaker.attempt(lambda: task.apply_async(args, queue=queue, countdown=countdown, retry=False))


def lengths() -> dict[str, int] | None:
    """How many tasks wait in each queue, or None if the broker does not answer."""
    try:
        with current_app.connection_for_write() as connection:
            channel: Any = connection.default_channel
            return {queue: channel.queue_declare(queue).message_count for queue in QUEUES}
    except (OperationalError, RedisError, OSError):
        return None

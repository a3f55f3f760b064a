"""Hands work to Celery. The broker only hurries things along: whatever it drops, the sweep finds again."""

from typing import Any, Final

from celery import Task
from django.db import transaction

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
    transaction.on_commit(lambda: publish(task, args, queue, countdown))


def publish(task: "Task[Any, Any]", args: tuple[object, ...], queue: str, countdown: float | None) -> None:
    _breaker.attempt(lambda: task.apply_async(args, queue=queue, countdown=countdown, retry=False))

"""Ends a worker whose task makes no progress, for its supervisor to restart.

Celery's own time limits do nothing in a thread pool, and a thread cannot be stopped from outside.
"""

import faulthandler
import logging
import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from celery import signals
from django.db import connection

from games.service import queueing

logger = logging.getLogger(__name__)

LIMIT_SECONDS = 600.0
# A review searches a whole game between two queries, and at the lowest priority.
ANALYSIS_LIMIT_SECONDS = 3600.0


@dataclass
class _Running:
    name: str
    limit: float
    progress_at: float


_by_thread: dict[int, _Running] = {}


def progress() -> None:
    """Start the limit of this thread's task again. Every query that succeeds does so too."""
    if running := _by_thread.get(threading.get_ident()):
        running.progress_at = time.monotonic()


def _count_query(execute: Callable[..., object], *arguments: object) -> object:
    result = execute(*arguments)
    progress()
    return result


def _begin(task: Any, **details: object) -> None:
    is_analysis = (task.request.delivery_info or {}).get("routing_key") == queueing.ANALYSIS
    limit = ANALYSIS_LIMIT_SECONDS if is_analysis else LIMIT_SECONDS
    _by_thread[threading.get_ident()] = _Running(task.name, limit, time.monotonic())
    if _count_query not in connection.execute_wrappers:
        connection.execute_wrappers.append(_count_query)


def _end(**details: object) -> None:
    _by_thread.pop(threading.get_ident(), None)


def _watch() -> None:
    while True:
        # Compiled code that keeps the interpreter's lock would stop this thread too, but not this timer.
        faulthandler.dump_traceback_later(ANALYSIS_LIMIT_SECONDS, exit=True, file=2)
        time.sleep(LIMIT_SECONDS / 20)
        for running in list(_by_thread.values()):
            if time.monotonic() - running.progress_at > running.limit:
                try:
                    logger.critical(
                        "The task %s made no progress for %g s: ending this worker",
                        running.name,
                        running.limit,
                    )
                    faulthandler.dump_traceback(2)
                finally:
                    os._exit(os.EX_SOFTWARE)


def start(**details: object) -> None:
    signals.task_prerun.connect(_begin)
    signals.task_postrun.connect(_end)
    threading.Thread(target=_watch, name="watchdog", daemon=True).start()

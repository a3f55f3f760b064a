"""The periodic look for whatever is due. Each app registers its steps; a step may run twice at once."""

import logging
import threading
from collections.abc import Callable, Iterator
from typing import Any

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet

logger = logging.getLogger(__name__)

BATCH = 200

_steps: dict[Callable[[], None], threading.Lock] = {}


def step(action: Callable[[], None]) -> Callable[[], None]:
    """Register `action` to run in every sweep. Put it in the app's `tasks` module."""
    _steps[action] = threading.Lock()
    return action


def run() -> None:
    for action, lock in _steps.items():
        # A step still busy with a backlog is left to it, so that later sweeps reach the other steps.
        if lock.acquire(blocking=False):
            try:
                action()
            except Exception:
                logger.exception("The sweep step %s failed", action.__name__)
            finally:
                lock.release()


def due_ids(due: QuerySet[Any], column: str) -> Iterator[Any]:
    """The ids in `due`, oldest `column` first, a batch in memory at a time. Rows may leave it meanwhile."""
    rest = due
    while rows := list(rest.order_by(column, "pk").values_list(column, "pk")[:BATCH]):
        yield from (pk for _, pk in rows)
        if len(rows) < BATCH:
            return
        moment, pk = rows[-1]
        rest = due.filter(**{f"{column}__gte": moment}).exclude(**{column: moment, "pk__lte": pk})


def for_each(due: QuerySet[Any], column: str, action: Callable[[Any], object]) -> None:
    """Call `action` with each of `due_ids`. One bad row holds up no other."""
    for pk in due_ids(due, column):
        try:
            action(pk)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("The sweep could not handle %s %s", due.model._meta.verbose_name, pk)

"""How a step of the sweep goes through the rows that are due. `triapon_site.sweep` lists the steps."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import QuerySet

from games.service import watchdog

logger = logging.getLogger(__name__)

BATCH = 200

# lock_not_available, query_canceled and deadlock_detected.
_HELD_UP = ("55P03", "57014", "40P01")

_impatient_until = 0.0


def due_ids(due: QuerySet[Any], column: str) -> Iterator[Any]:
    """The ids in `due`, oldest `column` first, a batch in memory at a time. Rows may leave it meanwhile."""
    rest = due
    while rows := list(rest.order_by(column, "pk").values_list(column, "pk")[:BATCH]):
        yield from (pk for _, pk in rows)
        if len(rows) < BATCH:
            return
        moment, pk = rows[-1]
        rest = due.filter(**{f"{column}__gte": moment}).exclude(**{column: moment, "pk__lte": pk})


def is_held_up(error: BaseException) -> bool:
    """Whether PostgreSQL gave up on one statement, while the database itself is well."""
    return getattr(error.__cause__, "sqlstate", None) in _HELD_UP


@contextmanager
def lock_limit() -> Iterator[None]:
    """Once a lock has been waited for in vain, wait only briefly, so that stuck rows cost next to nothing."""
    global _impatient_until
    try:
        if connection.vendor == "postgresql" and time.monotonic() < _impatient_until:
            with transaction.atomic():
                with connection.cursor() as cursor:
                    cursor.execute("SET LOCAL lock_timeout = '50ms'")
                yield
        else:
            yield
    except OperationalError as error:
        if is_held_up(error):
            _impatient_until = time.monotonic() + 10 * settings.SWEEP_SECONDS + 10
        raise


def for_each(due: QuerySet[Any], column: str, action: Callable[[Any], object]) -> list[Any]:
    """Call `action` with each of `due_ids`, and return those that failed. No row holds up another."""
    failed, name = [], due.model._meta.verbose_name
    for pk in due_ids(due, column):
        try:
            with lock_limit():
                action(pk)
        except (OperationalError, InterfaceError) as error:
            if not is_held_up(error):
                raise
            logger.warning("The sweep passes over %s %s: %s", name, pk, error)
            failed.append(pk)
        except Exception:
            logger.exception("The sweep could not handle %s %s", name, pk)
            failed.append(pk)
        watchdog.progress()
    return failed

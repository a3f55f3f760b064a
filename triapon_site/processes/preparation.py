"""Brings the database up to date before a command uses it."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from puzzles import shipped

_ADVISORY_LOCK = 0x54524941


def require_database() -> None:
    """Raises ImproperlyConfigured."""
    try:
        connection.ensure_connection()
    except Error as error:
        reason = str(error).strip().splitlines()[0]
        raise ImproperlyConfigured(f"cannot reach the database (see DATABASE_URL): {reason}") from None


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


@contextmanager
def _alone() -> Iterator[None]:
    """Processes that start together, on one machine or many, migrate one after the other."""
    with (settings.DATA_DIR / "prepare.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        require_database()
        try:
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
            yield
        finally:
            connection.close()


def prepare(*, with_puzzles: bool = True) -> None:
    """Migrate, and load the shipped puzzles. Raises ImproperlyConfigured."""
    with _alone():
        if not is_migrated():
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        if with_puzzles:
            shipped.load()

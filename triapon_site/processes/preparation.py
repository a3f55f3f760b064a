"""Brings the database up to date before a command uses it."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from puzzles.catalog import shipped
from triapon_site import database
from triapon_site.processes import presence

# Not the number that 0.1.0 locked, which a pooler's connection may still hold.
_ADVISORY_LOCK = 0x54524942


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def require_database() -> None:
    """Raises ImproperlyConfigured."""
    try:
        connection.ensure_connection()
    except Error as error:
        reason = _first_line(error)
        raise ImproperlyConfigured(f"cannot reach the database (see DATABASE_URL): {reason}") from None


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def is_of_later_release() -> bool:
    loader = MigrationExecutor(connection).loader
    known = loader.graph.nodes
    return any(key[0] in loader.migrated_apps and key not in known for key in loader.applied_migrations)


@contextmanager
def _alone() -> Iterator[None]:
    """Processes that start together, on one machine or many, migrate one after the other."""
    if connection.vendor == "postgresql":
        # A transaction's lock, since behind a pooler a session's would outlive us.
        with transaction.atomic(), connection.cursor() as cursor:
            database.lift_limits()
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
            # A table with checks pending cannot be altered, and all migrations share this transaction.
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
            database.limit_pooled_sessions()
            yield
        return
    folder = os.open(settings.DATA_DIR, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        require_database()
        yield
    finally:
        os.close(folder)


def migrate() -> None:
    if not is_migrated():
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def refuse_to_upgrade_running_site() -> None:
    """For a passing command, which an operator does not expect to upgrade. Raises ImproperlyConfigured."""
    require_database()
    if not is_migrated() and presence.is_beating():
        raise ImproperlyConfigured("an earlier release is running on this database: stop it to upgrade")


def prepare(*, with_puzzles: bool = True) -> None:
    """Migrate, and load the shipped puzzles. Raises ImproperlyConfigured."""
    presence.announce()
    if connection.vendor == "postgresql":
        require_database()
    try:
        with _alone():
            if is_of_later_release():
                raise ImproperlyConfigured(
                    "the database is of a later release: install that, or restore a backup from before it"
                )
            migrate()
            if with_puzzles:
                shipped.load()
    except OperationalError as error:
        raise ImproperlyConfigured(f"cannot bring the database up to date: {_first_line(error)}") from None
    finally:
        connection.close()

"""PostgreSQL's time limits, so that one stuck lock or statement holds nothing else up for long."""

from typing import Any

from django.db import connection
from psycopg import sql

LIMITS = {"lock_timeout": "5s", "statement_timeout": "60s", "idle_in_transaction_session_timeout": "10min"}


def limit_session(*, connection: Any, **signal: object) -> None:
    """For each new connection. A limit that the operator has set stands."""
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors:
            connection.connection.execute(
                "SELECT set_config(name, value, false) FROM unnest(%s::text[], %s::text[]) t(name, value)"
                " WHERE current_setting(name) = '0'",
                [list(LIMITS), list(LIMITS.values())],
            )


def limit_pooled_sessions() -> None:
    """A pooler runs our transactions in sessions that we never opened, so the role must carry the limits."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid(), current_database()")
        backend, name = cursor.fetchone()
        # A pooler gives its clients a process id of its own making.
        if backend == connection.connection.info.backend_pid:
            return
        cursor.execute(
            "SELECT name FROM pg_settings WHERE name = ANY(%s) AND reset_val = '0'", [list(LIMITS)]
        )
        alter = sql.SQL("ALTER ROLE CURRENT_USER IN DATABASE {} SET {} = {}")
        for (limit,) in cursor.fetchall():
            cursor.execute(
                alter.format(sql.Identifier(name), sql.Identifier(limit), LIMITS[limit]).as_string()
            )


def lift_limits() -> None:
    """Until the end of the transaction: a migration, a backup or a restore takes as long as it takes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("; ".join(f"SET LOCAL {name} = 0" for name in LIMITS))

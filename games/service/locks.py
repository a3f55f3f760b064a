"""A lock for work that has no row to lock."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def one_at_a_time(name: str) -> Iterator[None]:
    """A transaction that waits for any other of that name. Enter it before locking any row."""
    with transaction.atomic():
        # SQLite runs one transaction at a time anyway.
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                # It ends with the transaction, so it is safe behind PgBouncer.
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])
        yield

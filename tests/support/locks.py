import contextlib

import psycopg
import pytest
from django.db import connection

from games.service import sweep


@pytest.fixture
def locked(transactional_db, monkeypatch):
    """Holds a row's lock from another connection."""
    if connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL")
    monkeypatch.setattr(sweep, "_impatient_until", 0.0)

    @contextlib.contextmanager
    def hold(model, *pks):
        found = connection.get_connection_params()
        where = {name: found[name] for name in ("host", "port", "user", "dbname")}
        with psycopg.connect(**where) as other:
            other.execute(
                f"SELECT 1 FROM {model._meta.db_table} WHERE id = ANY(%s) FOR NO KEY UPDATE", [list(pks)]
            )
            yield

    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = '300ms'")
    yield hold
    connection.close()

"""Who may use each route, what it costs in queries, and that it gives away no secret.

A line of a file in `routes/` gives the status for a visitor, a stranger, an opponent and the owner; the
queries that the owner's request makes; and the request. Names in braces are those of `world.py`.
"""

import json
import re
from pathlib import Path
from typing import NamedTuple

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, resolve

from games.service.prepared import SEPARATOR
from tests.contract import world as worlds
from triapon_site import urls

# These exist to show a solver the way.
REVEALING = ("/attempts", "/solution")

# One of the two databases has no such statement.
UNCOUNTED = ("SAVEPOINT", "pg_advisory_xact_lock", "pg_locks")


class Row(NamedTuple):
    statuses: list
    queries: str
    method: str
    path: str
    body: object


def _rows():
    tables = sorted((Path(__file__).parent / "routes").glob("*.txt"))
    for line in "\n".join(table.read_text() for table in tables).splitlines():
        if line and not line.startswith("#"):
            *statuses, queries, method, path, body = f"{line} null".split(maxsplit=7)
            yield Row(list(map(int, statuses)), queries, method, path, json.JSONDecoder().raw_decode(body)[0])


ROWS = list(_rows())


def _ask(world, who, row):
    """Each request meets the same world."""
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = world.clients[who].send(row.method, row.path.format(**world.ids), row.body)
        response.body = response.getvalue()
        transaction.set_rollback(True)
    statements = [each for query in queries for each in query["sql"].split(SEPARATOR)]
    return response, sum(not any(word in each for word in UNCOUNTED) for each in statements)


def _views(patterns):
    for pattern in patterns:
        yield from (
            _views(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern.callback.cls]
        )


def test_every_route_is_in_the_table():
    methods = ("get", "post", "put", "patch", "delete")
    served = {(view, method) for view in _views(urls.api) for method in methods if hasattr(view, method)}
    paths = ((re.sub(r"\{\w+\}", "1", row.path.partition("?")[0]), row.method) for row in ROWS)
    assert {(resolve(f"/api/v1{path}").func.cls, method.lower()) for path, method in paths} == served


def test_each_route_admits_whom_it_should_and_leaks_nothing(worker, time):
    world, wrong, shown_to_owner = worlds.build(worker, size=1), [], ""
    for row in ROWS:
        for who, status in zip(world.clients, row.statuses, strict=True):
            response = _ask(world, who, row)[0]
            text = response.body.decode(errors="replace")
            secrets = [] if row.path.endswith(REVEALING) else [world.solution]
            secrets += world.owners_secrets if who != "owner" else []
            secrets += world.tables_secrets if who in ("anonymous", "stranger") else []
            leaked = [secret for secret in secrets if secret in text]
            if response.status_code != status or leaked:
                wrong.append(
                    f"{row.method} {row.path} as {who}: {response.status_code} {leaked} {text[:150]}"
                )
            shown_to_owner += text if who == "owner" else ""
    assert not wrong, "\n".join(wrong)
    assert all(secret in shown_to_owner for secret in (*world.owners_secrets, *world.tables_secrets))


@pytest.mark.parametrize("size", [pytest.param(1, marks=pytest.mark.once), 4])
def test_each_route_makes_a_fixed_number_of_queries(worker, time, size):
    world = worlds.build(worker, size=size)
    pinned = {f"{row.method} {row.path}": row for row in ROWS}
    counted = {name: _ask(world, "owner", row)[1] for name, row in pinned.items()}
    assert counted == {name: int(row.queries) for name, row in pinned.items()}

"""The statements of a move, with their SQL built once and sent several at a time.

The ORM builds each query anew and makes a round trip for it, and both cost more than the database's answer.
This is what keeps a move near the cost of a bare locked insert in `benchmarks.service`. It leans on Django's
internals (the SQL compiler and its converters), and skips signals and `save`. So only `locked_game` and
`outbox` may import it, and tests/service/test_prepared.py holds it to the ORM. Use the ORM everywhere else.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)
Other = TypeVar("Other", bound=Model)
Statement = tuple[str, list[Any]]

# It also lets the tests count statements alike on both databases.
SEPARATOR = "; /* and */ "

_held: ContextVar[list[Statement] | None] = ContextVar("held", default=None)


def _run(statements: Sequence[Statement]) -> list[list[Any]]:
    """Each one's rows. PostgreSQL gets them in one round trip, and still runs each on a fresh snapshot."""
    connection, found = connections[DEFAULT_DB_ALIAS], list[list[Any]]()
    with connection.cursor() as cursor:
        is_joined = connection.vendor == "postgresql"
        if is_joined:
            values = [value for _, own in statements for value in own]
            cursor.execute(SEPARATOR.join(sql for sql, _ in statements), values)
        for sql, values in statements:
            if not is_joined:
                cursor.execute(sql, values)
            elif found:
                cursor.nextset()
            found.append(cursor.fetchall() if sql.startswith("SELECT") else [])
    return found


def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


class Prepared(Generic[Row]):
    """`build` filters by the one text that it is given. `related` is a foreign key to load along."""

    def __init__(self, build: Callable[[str], QuerySet[Row]], related: str | None = None) -> None:
        self._query = build("?")
        self._own = _columns(self._query.model)
        link: Any = related and self._query.model._meta.get_field(related)
        self._link, self._linked = link, _columns(link.related_model) if link else []

    @cached_property
    def _compiled(self) -> tuple[str, Any]:
        names = [*self._own, *(f"{self._link.name}__{name}" for name in self._linked)]
        compiler = self._query.values_list(*names).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, _ = compiler.as_sql()
        return sql, compiler.get_converters([column for column, *_ in compiler.select]).items()

    def and_then(self, other: "Prepared[Other]", value: str) -> tuple[list[Row], list[Other]]:
        """The rows of this query and of `other`, for one `value`."""
        own, others = _run([(query._compiled[0], [value]) for query in (self, other)])
        return self._instances(own), other._instances(others)

    def _instances(self, found: list[Any]) -> list[Row]:
        converters, connection = self._compiled[1], connections[DEFAULT_DB_ALIAS]
        rows = [list(row) for row in found]
        for row in rows:
            for at, (functions, column) in converters:
                for convert in functions:
                    row[at] = convert(row[at], column, connection)
        return [self._instance(row) for row in rows]

    def _instance(self, row: Sequence[Any]) -> Row:
        own, linked = row[: len(self._own)], row[len(self._own) :]
        found = self._query.model.from_db(DEFAULT_DB_ALIAS, self._own, own)
        if self._link and getattr(found, self._link.attname) is not None:
            other = self._link.related_model.from_db(DEFAULT_DB_ALIAS, self._linked, linked)
            self._link.set_cached_value(found, other)
        return found


@cache
def _fields(model: type[Model], names: tuple[str, ...]) -> tuple[list[Any], list[str]]:
    """The fields with these attribute names, and their quoted columns."""
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    return fields, [f'"{field.column}"' for field in fields]


def _write(sql: str, rows: Sequence[Model], fields: list[Any]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    values = [
        [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields] for row in rows
    ]
    statement = sql, [value for row in values for value in row]
    if (held := _held.get()) is None:
        _run([statement])
    else:
        held.append(statement)


@contextmanager
def together() -> Iterator[None]:
    """Holds back each `insert` and `update` until the end of the block."""
    held: list[Statement] = []
    token = _held.set(held)
    try:
        yield
    finally:
        _held.reset(token)
    if held:
        _run(held)


def insert(rows: Sequence[Model]) -> None:
    """Like `bulk_create`, for a few rows of one model. They do not learn their ids."""
    model = type(rows[0])
    fields, columns = _fields(model, tuple(name for name in _columns(model) if name != "id"))
    places = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
    _write(f'INSERT INTO "{model._meta.db_table}" ({", ".join(columns)}) VALUES {places}', rows, fields)


def update(row: Model, names: Iterable[str]) -> None:
    """Like `save(update_fields=names)`."""
    fields, (*columns, key) = _fields(type(row), (*names, "id"))
    changes = ", ".join(f"{column} = %s" for column in columns)
    _write(f'UPDATE "{row._meta.db_table}" SET {changes} WHERE {key} = %s', [row], fields)

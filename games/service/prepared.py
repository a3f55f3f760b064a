"""Queries whose SQL is built once. For a wide table, building it costs more than the database's answer."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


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

    def __call__(self, value: str) -> list[Row]:
        sql, converters = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [value])
            rows = [list(row) for row in cursor.fetchall()]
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

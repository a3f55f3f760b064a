"""The whole site in one file that either database can read.

It is a zip archive: `manifest.json`, and for each table a file with a JSON list of values on each line,
after a first line of column names. The manifest names the migrations that the tables were at. A later
release builds that same schema, loads the rows and migrates on, so an old backup always opens.
"""

import base64
import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import Error, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.duration import duration_iso_string

from games.players.models import Player

FORMAT = 1
_BATCH = 2000


class BadBackup(Exception):
    pass


def _plain(value: object) -> str:
    """Django's own encoder drops microseconds, which order rows and sign links."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view of every table, which holds up no move."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    with connection.cursor() as cursor:
        # `atomic` would take SQLite's write lock.
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def write_backup(path: Path) -> None:
    """The file appears whole or not at all, and only its owner may read it. Raises OSError."""
    manifest = {
        "format": FORMAT,
        "made_at": timezone.now().isoformat(),
        "secret_key": settings.SECRET_KEY,
        "migrations": MigrationExecutor(connection).loader.graph.leaf_nodes(),
    }
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, _snapshot():
                archive.writestr("manifest.json", json.dumps(manifest))
                for model in apps.get_models(include_auto_created=True):
                    if not model._meta.proxy:
                        with archive.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True) as table:
                            _write_table(model, table)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def _write_table(model: type[models.Model], table: IO[bytes]) -> None:
    names = [field.attname for field in model._meta.concrete_fields]
    table.write(json.dumps(names).encode() + b"\n")
    rows = model._base_manager.order_by().values_list(*names).iterator(_BATCH)
    while batch := list(islice(rows, _BATCH)):
        table.write("".join(json.dumps(row, default=_plain) + "\n" for row in batch).encode())


def has_a_site() -> bool:
    if Player._meta.db_table not in connection.introspection.table_names():
        return False
    return Player.objects.exists()


def read_backup(path: Path) -> str:
    """Replace the database, all at once or not at all, and return the site's secret key. Raises BadBackup."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read("manifest.json"))
            key, targets = str(manifest["secret_key"]), [(app, name) for app, name in manifest["migrations"]]
            known = MigrationExecutor(connection).loader.graph.nodes
            if manifest["format"] > FORMAT or any(target not in known for target in targets):
                raise BadBackup(f"{path} is from a later release: upgrade before restoring it")
            # SQLite changes a schema inside a transaction only while it does not check foreign keys.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _replace_tables(archive, targets)
    except OSError as error:
        raise BadBackup(f"cannot read {path}: {error.strerror or error}") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        LookupError,
        TypeError,
        ValueError,
        ValidationError,
        Error,
    ) as error:
        raise BadBackup(f"{path} is not a whole Triapon backup ({error}); nothing was changed") from None
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    return key


def _replace_tables(archive: zipfile.ZipFile, targets: list[tuple[str, str]]) -> None:
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in connection.introspection.table_names(cursor):
            if name.startswith(ours):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)}{cascade}")
        as_then = MigrationExecutor(connection).migrate(targets).apps.get_models(include_auto_created=True)
        tables = [model for model in as_then if not model._meta.proxy]
        for model in tables:
            with archive.open(f"{model._meta.db_table}.jsonl") as table:
                _read_table(model, table)
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _read_table(model: type[models.Model], table: IO[bytes]) -> None:
    fields: dict[str, Any] = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():
        # These would stamp every row with the time of the restore.
        field.auto_now = field.auto_now_add = False
    names = json.loads(table.readline())
    while lines := list(islice(table, _BATCH)):
        rows = (zip(names, json.loads(line), strict=True) for line in lines)
        made = [model(**{name: fields[name].to_python(value) for name, value in row}) for row in rows]
        model._base_manager.bulk_create(made)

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
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import Error, OperationalError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from django.utils.duration import duration_iso_string

from triapon_site import database

FORMAT = 1
DRAFT_PREFIX = ".backup-draft-"
_BATCH = 2000
_COUNTED = {"players_player": "player", "play_game": "game", "play_move": "move"}


class BackupError(Exception):
    pass


@dataclass(frozen=True)
class Manifest:
    made_at: datetime
    secret_key: str
    migrations: list[tuple[str, str]]


def describe(manifest: Manifest, rows: dict[str, int]) -> str:
    """As in "made 2027-01-04 12:00 UTC, with 3 players, 1 game, 7 moves"."""
    counts = ((rows.get(table, 0), noun) for table, noun in _COUNTED.items())
    listed = ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for count, noun in counts)
    return f"made {manifest.made_at:%Y-%m-%d %H:%M} UTC, with {listed}"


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
            database.lift_limits()
            yield
        return
    with connection.cursor() as cursor:
        # `atomic` would take SQLite's write lock.
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def write(path: Path) -> tuple[Manifest, dict[str, int]]:
    """The database as it is, however many migrations behind, and each table's number of rows.

    The file appears whole or not at all, and only its owner may read it. Raises OSError.
    """
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, _snapshot():
                written = _write_tables(archive)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return written


def _write_tables(archive: zipfile.ZipFile) -> tuple[Manifest, dict[str, int]]:
    loader = MigrationExecutor(connection).loader
    applied = {key for key in loader.applied_migrations if key in loader.graph.nodes}
    earlier = {
        parent.key for key in applied for parent in loader.graph.node_map[key].parents if parent[0] == key[0]
    }
    manifest = Manifest(timezone.now(), settings.SECRET_KEY, sorted(applied - earlier))
    archive.writestr("manifest.json", json.dumps({"format": FORMAT, **vars(manifest)}, default=_plain))
    rows = {}
    for model in _tables(loader.project_state(manifest.migrations).apps):
        with archive.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True) as table:
            rows[model._meta.db_table] = _write_table(model, table)
    return manifest, rows


def _tables(registry: Apps) -> list[type[models.Model]]:
    return [model for model in registry.get_models(include_auto_created=True) if not model._meta.proxy]


def _write_table(model: type[models.Model], table: IO[bytes]) -> int:
    names = [field.attname for field in model._meta.concrete_fields]
    table.write(json.dumps(names).encode() + b"\n")
    rows = rest = model._base_manager.order_by("pk").values_list(*names)
    count, key = 0, names.index(model._meta.pk.attname)
    while batch := list(rest[:_BATCH]):
        table.write("".join(json.dumps(row, default=_plain) + "\n" for row in batch).encode())
        count, rest = count + len(batch), rows.filter(pk__gt=batch[-1][key])
    return count


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except OSError as error:
        raise BackupError(f"cannot read {path}: {error.strerror or error}") from None
    except OperationalError as error:
        raise BackupError(f"the database failed ({error}); nothing was changed") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        LookupError,
        TypeError,
        ValueError,
        ValidationError,
        Error,
    ) as error:
        raise BackupError(f"{path} is not a whole Triapon backup ({error}); nothing was changed") from None


def read_manifest(path: Path) -> Manifest:
    """Raises BackupError."""
    with _opened(path) as archive:
        found = json.loads(archive.read("manifest.json"))
        targets, known = [(app, name) for app, name in found["migrations"]], MigrationLoader(None).graph.nodes
        if found["format"] > FORMAT or any(target not in known for target in targets):
            raise BackupError(f"{path} is from a later release: upgrade before restoring it")
        return Manifest(datetime.fromisoformat(found["made_at"]), str(found["secret_key"]), targets)


def load(path: Path, manifest: Manifest) -> dict[str, int]:
    """Replace the database, all at once or not at all, and count each table's rows. Raises BackupError."""
    # SQLite changes a schema inside a transaction only while it does not check foreign keys.
    with _opened(path) as archive, connection.constraint_checks_disabled(), transaction.atomic():
        database.lift_limits()
        return _replace_tables(archive, manifest.migrations)


def _replace_tables(archive: zipfile.ZipFile, targets: list[tuple[str, str]]) -> dict[str, int]:
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in connection.introspection.table_names(cursor):
            if name.startswith(ours):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)}{cascade}")
        tables = _tables(MigrationExecutor(connection).migrate(targets).apps)
        if connection.vendor == "postgresql":
            # A migration that adds a foreign key leaves it checked at once, and the tables load in any order.
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for model in tables:
            with archive.open(f"{model._meta.db_table}.jsonl") as table:
                _read_table(model, table)
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
    return {model._meta.db_table: model._base_manager.count() for model in tables}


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

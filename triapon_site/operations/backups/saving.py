"""Making a backup, by hand or daily. It never migrates: the backup before an upgrade is the way back."""

import fcntl
import logging
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from celery import current_app
from django.conf import settings
from django.db import Error, connection, transaction
from django.utils import timezone

from games.players.models import Player
from games.service import queueing
from games.service.models import Heartbeat
from triapon_site.operations.backups import archive
from triapon_site.operations.backups.archive import BackupError
from triapon_site.processes.preparation import is_of_later_release

logger = logging.getLogger(__name__)

EVERY = timedelta(days=1)
AFTER_FAILURE = timedelta(hours=1)
_DAILY = "daily-%Y%m%dT%H%M%SZ.backup"


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def has_tables() -> bool:
    return Player._meta.db_table in connection.introspection.table_names()


def sqlite_files() -> list[Path]:
    if connection.vendor != "sqlite":
        return []
    name = Path(connection.settings_dict["NAME"]).resolve()
    return [name.with_name(name.name + ending) for ending in ("", "-wal", "-shm", "-journal")]


def _require_harmless(path: Path) -> None:
    own = [*sqlite_files(), *(settings.DATA_DIR / name for name in ("secret_key", "running.lock"))]
    if any(
        path.resolve() == file or (path.exists() and file.exists() and path.samefile(file)) for file in own
    ):
        raise BackupError(f"{path} is one of the site's own files: choose another name")
    if path.exists() and not path.is_file():
        raise BackupError(f"{path} is not a plain file: name the file to write")


def save_copy(path: Path) -> str:
    """Write the site to `path`, and describe what it holds. Raises BackupError."""
    try:
        if not has_tables():
            raise BackupError("this database holds no site: check TRIAPON_DATA_DIR and DATABASE_URL")
        if is_of_later_release():
            raise BackupError("the database is of a later release, and only that can back it up whole")
        _require_harmless(path)
        return archive.describe(*archive.write(path))
    except OSError as error:
        raise BackupError(f"cannot write {path}: {error.strerror}") from None
    except Error as error:
        raise BackupError(f"cannot read the database: {error}") from None


def back_up(path: Path) -> str:
    """As `save_copy`, and noted for `doctor`."""
    described = save_copy(path)
    # A database that has yet to be upgraded has no place for the note.
    with suppress(Error), transaction.atomic():
        Heartbeat.objects.update_or_create(pk=1, defaults={"backed_up_at": timezone.now()})
    return described


def _dailies() -> list[tuple[datetime, Path]]:
    """Newest first."""
    found = []
    for path in folder().glob("daily-*.backup"):
        with suppress(ValueError):
            found.append((datetime.strptime(path.name, _DAILY).replace(tzinfo=UTC), path))
    return sorted(found, reverse=True)


def _is_daily_due() -> bool:
    if not settings.KEPT_BACKUPS:
        return False
    now, tried = timezone.now(), folder() / ".tried"
    if tried.exists() and now.timestamp() - float(tried.read_text() or 0) < AFTER_FAILURE.total_seconds():
        return False
    return all(now - made_at >= EVERY for made_at, _ in _dailies())


def queue_daily() -> None:
    if _is_daily_due():
        queueing.enqueue(current_app.tasks["daily_backup"])


def make_daily() -> None:
    """The oldest go only once the new one is whole."""
    folder().mkdir(mode=0o700, exist_ok=True)
    with (folder() / ".lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return
        if not _is_daily_due():
            return
        now = timezone.now()
        (folder() / ".tried").write_text(str(now.timestamp()))
        for draft in folder().glob(f"{archive.DRAFT_PREFIX}*"):
            shutil.rmtree(draft, ignore_errors=True)
        try:
            back_up(folder() / now.strftime(_DAILY))
        except BackupError as error:
            logger.error("The daily backup failed, and is tried again in an hour: %s", error)
            return
        for _, old in _dailies()[settings.KEPT_BACKUPS :]:
            old.unlink()

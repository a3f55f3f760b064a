"""Putting a backup in the place of the site, and telling the players what that did to their games."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.notifications import kinds
from games.notifications.content import Letter, Summary, link
from games.notifications.models import Notice
from games.play.clocks import deadlines
from games.play.models import Game, Seat
from games.players.models import Player
from games.text.times import moment
from triapon_site import database, datadir
from triapon_site.operations.backups import archive, saving
from triapon_site.operations.backups.archive import BackupError
from triapon_site.processes import preparation, presence


@dataclass(frozen=True)
class Restored:
    description: str
    secret_key: str
    kept: Path | None
    players_told: int


def restore(path: Path, *, force: bool) -> Restored:
    """Raises BackupError, or ImproperlyConfigured if the site runs or the database is away."""
    with presence.site_stopped():
        if _holds_something() and not force:
            raise BackupError("this database already holds a site: pass --force to overwrite it")
        manifest = archive.read_manifest(path)
        kept = _keep_present_site() if _holds_something() else None
        try:
            rows = archive.load(path, manifest)
        except BackupError as error:
            if kept and kept.is_dir():
                raise BackupError(f"{error}, but the old database has moved to {kept}") from None
            if kept:
                kept.unlink()
            raise
        try:
            datadir.replace_secret_key(settings.DATA_DIR, manifest.secret_key)
        except OSError as error:
            raise BackupError(f"cannot write the secret key: {error.strerror}; restore again") from None
        preparation.migrate()
        deadlines.after_restore(manifest.made_at)
        told = _tell_players(manifest.made_at)
    return Restored(archive.describe(manifest, rows), manifest.secret_key, kept, told)


def _holds_something() -> bool:
    try:
        return saving.has_tables() and Player.objects.exists()
    except DatabaseError as error:
        if isinstance(error, OperationalError):
            preparation.require_database()
        # A damaged file is the commonest reason to restore.
        return True


def _keep_present_site() -> Path:
    name = saving.folder() / f"replaced-{timezone.now():%Y%m%dT%H%M%S.%f}Z"
    try:
        saving.folder().mkdir(mode=0o700, exist_ok=True)
        try:
            saving.save_copy(copy := name.with_name(f"{name.name}.backup"))
        except BackupError as error:
            if not saving.sqlite_files():
                raise BackupError(
                    f"cannot keep the present site ({error}): restore into a new database"
                ) from None
            return _move_sqlite_to(name)
    except OSError as error:
        raise BackupError(f"cannot keep the present site in {saving.folder()}: {error.strerror}") from None
    return copy


def _move_sqlite_to(folder: Path) -> Path:
    """For a file that cannot be read, or not whole."""
    connection.close()
    folder.mkdir()
    datadir.replace_secret_key(folder, settings.SECRET_KEY)
    for file in filter(Path.exists, saving.sqlite_files()):
        shutil.move(file, folder)
    return folder


@transaction.atomic
def _tell_players(made_at: datetime) -> int:
    database.lift_limits()
    seats = Seat.objects.filter(game__status=Game.Status.ACTIVE, status=Seat.Status.PLAYING)
    ids = seats.filter(player__is_active=True).order_by().values_list("player", flat=True).distinct()
    data = {"made_at": made_at.isoformat()}
    notices = [Notice(player_id=pk, kind=RESTORED.name, data=data) for pk in ids]
    return len(Notice.objects.bulk_create(notices, batch_size=1000))


def _summarise(notice: Notice) -> Summary:
    made_at = moment(datetime.fromisoformat(notice.data["made_at"]), notice.player.zone)
    text = _(
        "We had to go back to a backup from %(moment)s. Moves made after that are lost, and we are sorry. "
        "Your clocks have their time back. Please look at your games: it may be your turn again."
    )
    return Summary(_("Your games have been restored"), text % {"moment": made_at}, "/")


def _write(notices: Sequence[Notice]) -> Letter:
    summary = _summarise(notices[0])
    return Letter(summary.title, summary.title, [summary.text], button=_("See your games"), url=link("/"))


RESTORED = kinds.Kind("restored", _summarise, _write)

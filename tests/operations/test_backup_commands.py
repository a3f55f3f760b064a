import io
import json
import zipfile
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from games.play.models import Game
from games.service import heartbeat
from tests.support.games import OPENING, Match
from triapon_site.operations.backups import archive, saving
from triapon_site.processes import preparation

pytestmark = pytest.mark.django_db(transaction=True)

RELEASED = Path(__file__).parents[1] / "data" / "sites" / "0.1.0.backup"


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def run(*arguments):
    call_command(*map(str, arguments), stdout=(printed := io.StringIO()))
    return printed.getvalue()


def rows(path):
    with zipfile.ZipFile(path) as backup:
        tables = {
            name: list(map(json.loads, backup.open(name))) for name in backup.namelist() if "jsonl" in name
        }
    return {
        name: sorted(json.dumps(dict(zip(columns, row, strict=True)), sort_keys=True) for row in lines)
        for name, (columns, *lines) in tables.items()
    }


def test_a_restore_keeps_what_it_replaces_gives_time_back_and_tells_the_players(
    ada, ben, cleo, dan, time, worker, tmp_path, mailoutbox, monkeypatch
):
    monkeypatch.setattr(archive, "_BATCH", 2)
    match = Match(ada, ben, cleo)
    match.play(*OPENING)
    time.shift(timedelta(days=1))
    facts = "made 2027-01-05 12:00 UTC, with 4 players, 1 game, 3 moves"
    assert facts in run("backup", tmp_path / "site.backup")
    assert heartbeat.current().backed_up_at == timezone.now()
    match.play("b1")
    time.shift(timedelta(days=10))

    assert facts in run("restore", "--force", tmp_path / "site.backup")
    (kept,) = saving.folder().glob("replaced-*.backup")
    assert len(rows(kept)["play_move.jsonl"]) == 4
    assert match.state["moves"] == list(OPENING)
    assert Game.objects.get().deadline == timezone.now() + timedelta(days=2)
    worker.sweep()
    assert sorted(mail.to[0] for mail in mailoutbox if "restored" in mail.subject) == [
        f"{name}@example.org" for name in ("ada", "ben", "cleo")
    ]
    assert match.statuses == ["playing"] * 3


def test_a_backup_leaves_a_database_of_the_last_release_as_it_is(tmp_path):
    released = archive.read_manifest(RELEASED)
    archive.load(RELEASED, released)
    try:
        run("backup", tmp_path / "before-upgrade.backup")
        assert not preparation.is_migrated()
    finally:
        preparation.migrate()
    assert rows(tmp_path / "before-upgrade.backup") == rows(RELEASED)
    with zipfile.ZipFile(tmp_path / "before-upgrade.backup") as backup:
        manifest = json.loads(backup.read("manifest.json"))
    assert (manifest["format"], sorted(map(tuple, manifest["migrations"]))) == (
        1,
        sorted(released.migrations),
    )


def test_a_database_of_a_later_release_is_not_backed_up_in_part(tmp_path):
    recorder = MigrationRecorder(connection)
    recorder.record_applied("play", "9999_later")
    try:
        with pytest.raises(CommandError, match="later release"):
            run("backup", tmp_path / "site.backup")
    finally:
        recorder.record_unapplied("play", "9999_later")


def test_a_backup_overwrites_none_of_the_sites_own_files(ada, tmp_path):
    own = [tmp_path / "secret_key", *saving.sqlite_files()]
    (tmp_path / "link").symlink_to(own[-1] if len(own) == 1 else own[1])
    for path in (*own, tmp_path / "link", tmp_path / ".." / tmp_path.name / "secret_key"):
        with pytest.raises(CommandError, match="one of the site's own files"):
            run("backup", path)
    with pytest.raises(CommandError, match="not a plain file"):
        run("backup", tmp_path)
    assert ada.get("/me")["username"] == "ada"


def test_daily_backups_rotate_and_a_failure_removes_none(ada, time, worker, settings, monkeypatch):
    def days():
        return sorted(path.name[6:14] for path in saving.folder().glob("daily-*"))

    worker.sweep()
    assert days() == []
    settings.KEPT_BACKUPS = 2
    for _ in range(6):
        worker.sweep()
        time.shift(timedelta(hours=12))
    assert days() == ["20270105", "20270106"]

    def fail(path):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(archive, "write", fail)
        worker.sweep()
    worker.sweep()
    assert days() == ["20270105", "20270106"]
    time.shift(timedelta(hours=1))
    worker.sweep()
    assert days() == ["20270106", "20270107"]
    assert heartbeat.current().backed_up_at == timezone.now()

import json
import os
import re
import stat
import threading
import zipfile
from importlib.metadata import version
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError, call_command

from tests.puzzles.examples import shipped_one
from tests.support import newcomer
from tests.support.site import PASSWORD, Site

pytestmark = pytest.mark.live

STORED = sorted((Path(__file__).parents[1] / "data" / "sites").glob("*.backup"))
# The clocks get their time back, and the players a notice.
CHANGED_BY_RESTORE = {
    f"{name}.jsonl" for name in ("play_game", "play_seat", "service_heartbeat", "notifications_notice")
}


def tables(path):
    with zipfile.ZipFile(path) as archive:
        names = (name for name in archive.namelist() if name.endswith(".jsonl"))
        # PostgreSQL keeps the keys of JSON in an order of its own.
        return {
            name: sorted(json.dumps(json.loads(line), sort_keys=True) for line in archive.open(name))
            for name in names
        }


def as_then(now, then):
    """Without the fields that an answer has gained."""
    if isinstance(then, dict):
        return {key: as_then(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_a_backup_made_during_play_restores_whole_onto_this_database(site, tmp_path):
    """The old site is always on SQLite, so with `--services` this moves one to PostgreSQL."""
    with Site(tmp_path / "old") as old:
        old.env |= {"DATABASE_URL": "", "REDIS_URL": "", "TRIAPON_BASE_URL": site.url}
        ada = old.add_user("ada")
        old.start()
        old.client().post(
            "/players", json={"username": "eve", "password": PASSWORD, "email": "eve@example.org"}
        )
        link = re.search(r"http\S+/verify/\S+", newcomer.text_of(newcomer.mail_to(old.mails, "eve", "")))[0]
        backup = threading.Thread(target=old.run, args=("backup", tmp_path / "site.backup"))
        ada.post("/games", json={"seats": ["ada", "bot:1", "bot:1"]})
        backup.start()
        # Only the placing, so that the game still runs however long the backup takes.
        ply = 0
        while backup.is_alive() and ply < 24:
            backup.join(0.3)
            for game in ada.get("/games?my_turn=true").json()["results"]:
                ply = game["ply"]
                ada.post(f"/games/{game['id']}/moves", json={"move": newcomer.some_move(game, Random())})
        backup.join()
    assert stat.S_IMODE(os.stat(tmp_path / "site.backup").st_mode) == 0o600
    assert site.run("restore", tmp_path / "site.backup").returncode == 0
    assert site.run("backup", tmp_path / "again.backup").returncode == 0
    saved, again = tables(tmp_path / "site.backup"), tables(tmp_path / "again.backup")
    assert again.keys() == saved.keys()
    assert {name for name in saved if again[name] != saved[name]} <= CHANGED_BY_RESTORE
    assert set(saved["notifications_notice.jsonl"]) < set(again["notifications_notice.jsonl"])

    site.start("web")
    refused = site.run("restore", "--force", tmp_path / "site.backup")
    assert (refused.returncode, "the site is running" in refused.stderr) == (1, True)
    elsewhere = {"TRIAPON_DATA_DIR": str(tmp_path / "elsewhere")}
    elsewhere["DATABASE_URL"] = site.env.get("DATABASE_URL", f"sqlite:///{site.folder}/data/triapon.sqlite3")
    site.env |= elsewhere
    assert "the site is running" in site.run("restore", "--force", tmp_path / "site.backup").stderr
    ada = site.client(ada.headers["Authorization"].split()[1])
    (game,) = ada.get("/games").json()["results"]
    assert len(saved["play_move.jsonl"]) - 1 == game["ply"]
    assert site.client().post(link).status_code == 200
    assert ada.post("/games", json={"seats": ["ada", "eve", "open"]}).status_code == 201


@pytest.mark.django_db(transaction=True)
def test_restore_overwrites_nothing_unasked_and_nothing_for_a_bad_file(ada, tmp_path):
    with pytest.raises(CommandError, match="--force"):
        call_command("restore", STORED[0])
    with zipfile.ZipFile(STORED[0]) as whole, zipfile.ZipFile(tmp_path / "damaged", "w") as damaged:
        for name in whole.namelist():
            damaged.writestr(name, whole.read(name)[: -9 if name == "play_move.jsonl" else None])
    for bad in (tmp_path / "damaged", __file__):
        with pytest.raises(CommandError, match="is not a whole Triapon backup"):
            call_command("restore", "--force", bad)
    assert ada.get("/me")["username"] == "ada"


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.stem)
def test_a_site_stored_by_a_release_migrates_and_plays_on(site, stored):
    """Never change or remove one of these files. Add one whenever a release changes the schema."""
    facts = json.loads(stored.with_suffix(".json").read_text())
    site.add_user("overwritten")
    assert site.run("restore", "--force", stored).returncode == 0
    site.start()
    clients = {name: site.client(token) for name, token in facts["tokens"].items()}
    for path, then in facts["answers"].items():
        now = clients["ada"].get(path).json()
        assert as_then(now, then) == then, path
    assert site.client().post("/tokens", json={"username": "ada", "password": PASSWORD}).status_code == 201
    assert site.client().get("/players/overwritten").status_code == 404
    counts = site.client().get("/players/ben/stats?against=ada").json()
    assert (counts["by_colour"]["y"], counts["moves"], counts["against"]["behind"]) == ([0, 1, 0], 1, 1)
    assert len(site.client().get("/games?player=cleo&with=ada&place=3").json()["results"]) == 1
    # Ada's attempt has moved the first rating. Nobody has tried the second, and the third is not in 0.1.0.
    (tried,) = (path.removeprefix("/puzzles/") for path in facts["answers"] if path.startswith("/puzzles/"))
    with zipfile.ZipFile(stored) as archive:
        names, *rows = map(json.loads, archive.open("puzzles_puzzle.jsonl"))
    (moved,) = (row[names.index("rating")] for row in rows if row[names.index("id")] == tried)
    puzzles = [site.client().get(f"/puzzles/{pk}").json() for pk in (tried, "p6vvaeeho", "p7st2qmms")]
    assert [(one["rating"], one["rating_estimated"]) for one in puzzles] == [
        (round(moved), False),
        *((shipped_one(one["id"]).rating, True) for one in puzzles[1:]),
    ]
    url = f"/games/{facts['running']}"
    before = clients["ada"].post(f"{url}/moves", json={"move": "b1"}).json()
    assert before["moves"][-2:] == ["b1", "h5"], "Ben's stored plan has played"
    assert newcomer.persons_turn(clients["ada"], url)["ply"] == before["ply"] + 1
    newcomer.mail_to(site.mails, "ada", "your turn")
    assert "Moves made after that are lost" in newcomer.text_of(
        newcomer.mail_to(site.mails, "ben", "restored")
    )


@pytest.mark.once
@pytest.mark.parametrize(
    ("command", "status"), [(["backup", "site.backup"], 1), (["inbound"], os.EX_TEMPFAIL)]
)
def test_a_mistyped_data_folder_is_not_taken_for_a_new_site(site, command, status):
    done = site.run(*command, input="")
    assert (done.returncode, "there is no site in" in done.stderr) == (status, True)
    assert list(site.folder.iterdir()) == []


@pytest.mark.once
def test_a_damaged_database_is_set_aside_and_restored(site):
    (site.folder / "data").mkdir()
    (site.folder / "data" / "triapon.sqlite3").write_bytes(b"rubbish" * 1000)
    assert "--force" in site.run("restore", STORED[0]).stderr
    done = site.run("restore", "--force", STORED[0])
    assert done.returncode == 0, done.stderr
    (kept,) = site.folder.glob("data/backups/replaced-*/triapon.sqlite3")
    assert kept.read_bytes() == b"rubbish" * 1000
    assert str(kept.parent) in done.stdout


@pytest.mark.once
def test_version_is_ours(site):
    assert site.run("version").stdout == f"{version('triapon')}\n"

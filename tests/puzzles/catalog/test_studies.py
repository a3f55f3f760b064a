"""An upgrade brings ratings, themes and variations to the puzzles that a site has."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.management import call_command

from games.engine import SYMMETRIES
from puzzles.catalog import curation, shipped, studies
from puzzles.models import Attempt, Puzzle
from tests.puzzles.examples import add, shipped_one, the_set


@pytest.fixture
def ship(tmp_path, monkeypatch):
    the_set()
    monkeypatch.setattr(shipped, "PATH", tmp_path / "puzzles.csv")
    monkeypatch.setattr(shipped, "VARIATIONS", tmp_path / "variations.csv")
    return shipped.write


def outdated(one):
    return replace(one, rating=1234, themes=one.themes[:1], variations=None)


def test_an_upgrade_rates_anew_only_what_nobody_has_tried(ada, ship):
    tried, untried, new = found = [shipped_one(pk) for pk in ("p6vvaeeho", "p2sjyyygh", "pfz2pkbfe")]
    curation.add_approved([outdated(tried), outdated(untried)], source="shipped")
    ada.post(f"/puzzles/{tried.id}/solution")
    moved, history = Puzzle.objects.get(pk=tried.id).rating, list(Attempt.objects.values())
    ship(found)
    shipped.load()
    assert set(Puzzle.objects.values_list("pk", "rating", "variations", "themes")) == {
        (one.id, rating, one.variations, " ".join(one.themes))
        for one, rating in [(tried, moved), (untried, untried.rating), (new, new.rating)]
    }
    assert list(Attempt.objects.values()) == history
    assert [ada.get(f"/puzzles/{one.id}")["rating_estimated"] for one in found] == [False, True, True]


def test_every_puzzle_of_the_first_release_keeps_its_id_and_solution():
    with zipfile.ZipFile(Path(__file__).parents[2] / "data/sites/0.1.0.backup") as backup:
        columns, *rows = map(json.loads, backup.open("puzzles_puzzle.jsonl"))
    stored = [dict(zip(columns, row, strict=True)) for row in rows]
    assert len(stored) == 1800
    for old in stored:
        now = curation.unsaved_puzzle(shipped_one(old["id"]))
        for field in ("position", "kind", "count", "within", "solution"):
            assert getattr(now, field) == old[field], old["id"]


def test_a_page_says_that_a_rating_is_estimated_until_it_has_moved(ada, client):
    [puzzle] = add(shipped_one("p6vvaeeho"))
    assert "model-estimated" in client.get(f"/puzzles/{puzzle.pk}").text
    ada.post(f"/puzzles/{puzzle.pk}/solution")
    assert "model-estimated" not in client.get(f"/puzzles/{puzzle.pk}").text


def test_a_worker_studies_a_sites_own_mirror_of_a_shipped_puzzle(anyone, worker, ship):
    one, mirror = shipped_one("p6x34tx5h"), SYMMETRIES[1]
    solution = tuple(move.mapped(mirror) for move in one.solution)
    [puzzle] = add(replace(outdated(one), position=one.position.mapped(mirror), solution=solution))
    ship([one])
    shipped.load()
    assert len(anyone.post(f"/puzzles/{puzzle.pk}/solution")["lines"]) == 1
    worker.sweep()
    lines = anyone.post(f"/puzzles/{puzzle.pk}/solution")["lines"]
    assert (len(lines) > 1, studies.is_due()) == (True, False)
    assert {line["moves"][0]["move"] for line in lines} == {str(solution[0])}


def test_a_puzzle_that_is_too_dear_to_study_keeps_its_rating_and_is_not_tried_again(db, monkeypatch):
    monkeypatch.setattr(studies, "MAX_NODES", 1)
    add(outdated(shipped_one("pfz2pkbfe")))
    assert (studies.study_next(), studies.study_next()) == (True, False)
    assert Puzzle.objects.get().rating == 1234


@pytest.mark.once
def test_reship_writes_the_files_anew(ship, capsys):
    one = shipped_one("p56sh3ceg")
    ship([outdated(one)])
    call_command("puzzles", "reship")
    assert shipped.read() == [one]
    assert capsys.readouterr().out.startswith("Wrote 1 puzzles")

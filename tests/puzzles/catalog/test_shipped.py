import csv
import io
import subprocess
import sys
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from games.search.prover.goal import Kind
from puzzles.catalog import csv_io, curation, shipped
from puzzles.explanations import themes
from puzzles.explanations.themes import Theme
from puzzles.mining import batches
from puzzles.models import Daily, Puzzle
from tests.puzzles.examples import own_moves, the_set


def ship(found, path, monkeypatch):
    with path.open("w") as file:
        csv_io.write(map(curation.unsaved_puzzle, found), file)
    monkeypatch.setattr(shipped, "PATH", path)


def test_the_set_is_large_deep_and_varied():
    found = the_set()
    assert len(found) >= 1500
    assert shipped.PATH.stat().st_size < 1_000_000
    assert len({one.shape for one in found}) == len(found)
    assert sum(one.goal.within >= 2 for one in found) >= len(found) / 2
    assert sum(one.goal.within >= 3 for one in found) >= 150
    kinds, used = Counter(one.goal.kind for one in found), Counter(t for one in found for t in one.themes)
    assert min(kinds[kind] for kind in Kind) >= 75
    assert min(used[theme] for theme in Theme) >= 25


def test_a_sample_of_the_set_is_proved_again():
    sample = the_set()[::12]
    assert not list(batches.verify(curation.unsaved_puzzle(one, source="shipped") for one in sample))
    for one in sample:
        puzzle = curation.unsaved_puzzle(one)
        assert themes.detect(one.position, one.solution) == one.themes
        assert len(own_moves(puzzle)) == one.goal.within


def test_a_fresh_site_exports_the_file_and_loading_again_reads_nothing(db, django_assert_max_num_queries):
    shipped.load()
    call_command("puzzles", "export", stdout=(out := io.StringIO()))
    assert sorted(csv.reader(io.StringIO(out.getvalue()))) == sorted(
        csv.reader(shipped.PATH.read_text().splitlines())
    )
    with django_assert_max_num_queries(3):
        shipped.load()


def test_an_upgrade_adds_puzzles_and_changes_nothing_else(ada, tmp_path, monkeypatch):
    found = the_set()[:40]
    ship(found[:30], tmp_path / "old.csv", monkeypatch)
    shipped.load()
    ada.post(f"/puzzles/{found[0].id}/solution")
    Puzzle.objects.filter(pk=found[1].id).update(status="retired", title="Mine")
    old = Puzzle.objects.filter(pk__in=[one.id for one in found[:30]]).order_by("pk")
    before = list(old.values()), list(Daily.objects.values()), ada.every("/puzzles/history")
    ship(found[:1:-1], tmp_path / "new.csv", monkeypatch)
    shipped.load()
    assert Puzzle.objects.count() == 40
    assert (list(old.values()), list(Daily.objects.values()), ada.every("/puzzles/history")) == before


def test_verify_names_each_puzzle_that_is_not_what_it_claims(db):
    found = [
        one for one in the_set() if (one.goal.kind, one.goal.count, one.goal.within) == ("capture", 1, 2)
    ]
    puzzles = curation.add_approved(found[:4], source="shipped")
    call_command("puzzles", "verify", stdout=(out := io.StringIO()))
    assert out.getvalue() == "Proved all 4 puzzles.\n"
    spoilt = [{"within": 1}, {"within": 3}, {"solution": puzzles[2].solution.split()[0]}]
    for puzzle, change in zip(puzzles, spoilt, strict=False):
        Puzzle.objects.filter(pk=puzzle.pk).update(**change)
    with pytest.raises(CommandError, match="3 of 4 puzzles failed") as failure:
        call_command("puzzles", "verify")
    assert [puzzle.pk in str(failure.value) for puzzle in puzzles] == [True, True, True, False]


def test_a_web_process_loads_no_compiler():
    script = (
        "import sys, django; django.setup(); import triapon_site.urls, puzzles.catalog.shipped\n"
        "import puzzles.management.commands.puzzles\n"
        "print({'numba', 'numpy'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "set()\n", done.stderr

from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client as Browser
from django.utils.html import strip_tags

from puzzles import selectors
from puzzles.catalog import curation, days
from puzzles.models import Daily, Puzzle, Step
from puzzles.proofs import solutions, subprocess
from tests.puzzles.catalog.test_csv_io import SAVED
from tests.puzzles.examples import CAPTURE, WIN, proved
from tests.support.clients import Client

LIST = "/admin/puzzles/puzzle/"


def staff(name, *actions):
    player = Client.for_new_player(name, is_staff=True).player
    player.user_permissions.set(Permission.objects.filter(codename__in=[f"{one}_puzzle" for one in actions]))
    (browser := Browser()).force_login(player)
    return browser


@pytest.fixture
def curator(db):
    return staff("cura", "view", "add", "change")


@pytest.fixture
def candidate(db):
    curation.add_candidates([proved(CAPTURE)], source="self-play")
    return Puzzle.objects.get()


@pytest.fixture
def in_process(monkeypatch):
    """Saves the child process, which one test covers."""
    monkeypatch.setattr(subprocess, "prove_puzzles", solutions.prove_puzzles)


def form_of(example, **changes):
    return dict(zip(["position", "kind", "count", "within"], example, strict=False)) | changes


def test_a_curator_sees_the_board_and_the_solution(curator, candidate):
    listed = curator.get(f"{LIST}?theme={candidate.theme_list[0]}&status__exact=candidate").text
    assert candidate.solution in strip_tags(listed)
    assert "data:image/svg+xml" in listed
    page = curator.get(f"{LIST}{candidate.pk}/change/").text
    assert page.count("<figure>") == 5
    assert "Blue: h3-h2" in page
    assert curator.get(f"/api/v1/puzzles/{candidate.pk}").status_code == 200


def test_approving_rejecting_and_retiring(curator, anyone, candidate):
    def act(action):
        curator.post(LIST, {"action": action, "_selected_action": candidate.pk})
        is_there = anyone.send("GET", f"/puzzles/{candidate.pk}").status_code == 200
        return Puzzle.objects.get().status, is_there, selectors.on_offer().exists()

    assert act("reject") == act("retire") == ("rejected", False, False)
    assert act("approve") == ("approved", True, True)
    assert Step.objects.exists()
    assert act("retire") == act("reject") == ("retired", True, False)


def test_a_title_is_text_wherever_it_goes(curator, anyone, candidate):
    title = "=<i>Tea</i>"
    assert (
        curator.post(f"{LIST}{candidate.pk}/change/", {"title": title, "status": "approved"}).status_code
        == 302
    )
    assert anyone.get(f"/puzzles/{candidate.pk}")["title"] == title
    for page in (LIST, f"{LIST}calendar/"):
        assert "=&lt;i&gt;Tea" in curator.get(page).text
    exported = curator.post(LIST, {"action": "export", "_selected_action": candidate.pk})
    assert exported.text.endswith(f",'{title}\n")


def test_a_composed_position_is_proved_on_saving(curator):
    assert curator.post(f"{LIST}add/", form_of(WIN, count="", title="Last stand")).status_code == 302
    puzzle = Puzzle.objects.get()
    assert (puzzle.solution.split()[0], puzzle.status, puzzle.title) == (WIN.key, "approved", "Last stand")
    assert f"this is puzzle {puzzle.pk}" in curator.post(f"{LIST}add/", form_of(WIN)).text


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"count": 2}, "is refuted by"), ({"position": "a1"}, "five parts"), ({"within": 99}, "from 1 to 8")],
)
def test_a_composed_position_is_refused_with_the_cause(curator, in_process, change, cause):
    assert cause in curator.post(f"{LIST}add/", form_of(CAPTURE, **change)).text
    assert not Puzzle.objects.exists()


def test_a_proof_that_takes_too_long_is_stopped(curator, monkeypatch):
    monkeypatch.setattr(subprocess, "SECONDS", 0.01)
    assert "the proof took over" in curator.post(f"{LIST}add/", form_of(CAPTURE)).text


def test_uploading_a_file(curator, in_process):
    def upload(data):
        return curator.post(f"{LIST}import/", {"file": SimpleUploadedFile("p.csv", data)}, follow=True).text

    assert "line 6: a position has five parts" in upload(SAVED["semicolons"] + b"x;win;0;1")
    assert "Added 4 puzzles" in upload(SAVED["unicode text"])


def test_scheduling_on_the_calendar(curator, catalog):
    def schedule(day, puzzle_id):
        return curator.post(f"{LIST}calendar/", {"date": day, "puzzle": puzzle_id}, follow=True).text

    soon, later = (days.latest_today() + timedelta(days=n) for n in (1, 9))
    moved, planned = Daily.objects.get(date=later).puzzle_id, Daily.objects.count()
    assert "chosen by a curator" in schedule(soon, moved)
    assert (Daily.objects.get(puzzle=moved).date, Daily.objects.count()) == (soon, planned)

    assert "the daily puzzles begin on" in schedule("2001-01-01", moved)
    assert "takes one move" in schedule(later, Puzzle.objects.filter(within=1).first().pk)
    assert "have not had their day" in schedule(later, Daily.objects.earliest("date").puzzle_id)
    assert "there is no puzzle" in schedule(later, "nothing")
    for month in ("2031-02", "9999-12", "soon"):
        assert curator.get(f"{LIST}calendar/?month={month}").status_code == 200


def test_only_curators_get_in(ada, candidate):
    (player := Browser()).force_login(ada.player)
    clerk = staff("clerk")
    for page in ("", "add/", "import/", "calendar/", f"{candidate.pk}/change/"):
        assert [browser.get(LIST + page).status_code for browser in (player, clerk)] == [302, 403]
    assert clerk.get(f"/api/v1/puzzles/{candidate.pk}").status_code == 404

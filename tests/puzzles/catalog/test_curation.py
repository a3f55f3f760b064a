"""Retiring and replacing puzzles that people are solving, and their reports."""

from datetime import date, timedelta

import pytest

from games.play.mail_commands.replies import receive
from puzzles import user_data
from puzzles.catalog import curation, daily
from puzzles.mail import sending
from puzzles.models import Daily, Puzzle, PuzzleReport, Solver
from puzzles.solving import results
from tests.play.conftest import post  # noqa: F401
from tests.puzzles import examples
from tests.puzzles.test_admin import LIST, staff
from tests.support import mail_programs
from tests.support.mail_reading import link_in, text_of

TODAY = date(2027, 1, 4)
QUEUE = "/admin/puzzles/puzzlereport/"


def retire(puzzle):
    curation.set_status(Puzzle.objects.filter(pk=puzzle.pk), "retired")


def solve(client, puzzle):
    results.record(player=client.player, puzzle=puzzle, result="solved")


@pytest.fixture
def noon(time_machine):
    time_machine.move_to("2027-01-04T12:00:00Z")


@pytest.mark.parametrize("days", [-5, 0, 1])
def test_a_curator_replaces_any_days_puzzle(noon, catalog, anyone, days):
    day, new = TODAY + timedelta(days), daily.eligible().filter(days=None).first()
    staff("cura", "change").post(f"{LIST}calendar/", {"date": day, "puzzle": new.pk})
    assert anyone.get(f"/puzzles/daily?date={day}")["id"] == new.pk


@pytest.mark.parametrize("how", ["retired", "replaced"])
def test_whoever_solved_or_had_begun_the_old_puzzle_keeps_the_day(noon, catalog, ada, ben, cleo, how):
    solve(ada, old := daily.puzzle_of(TODAY))
    if how == "retired":
        body = {"action": "retire", "_selected_action": old.pk}
        said = staff("cura", "view", "change").post(LIST, body, follow=True).text
        assert f"The puzzle of {TODAY} is now {daily.puzzle_of(TODAY)}." in said
    else:
        daily.schedule(day=TODAY, puzzle=daily.eligible().filter(days=None).first())
    new = daily.puzzle_of(TODAY)
    assert new != old
    solve(ben, old)
    solve(ada, new)
    for client, has_kept in ((ada, True), (ben, True), (cleo, False)):
        assert client.get("/puzzles/dashboard")["daily_streak"]["days"] == has_kept
        shown = [client.get("/puzzles/daily"), client.get("/puzzles/archive?limit=1")["results"][0]]
        assert [(each["id"], each["solved_former"]) for each in shown] == [(new.pk, has_kept)] * 2
    assert ben.get(f"/puzzles/{old.pk}/share")["text"].startswith(f"Triapon puzzle of {TODAY}")


def test_a_retired_puzzle_that_was_left_on_today_gives_way(noon, catalog, anyone):
    Puzzle.objects.filter(days__date=TODAY).update(status="retired")
    assert not anyone.get("/puzzles/daily")["retired"]


def test_a_retired_puzzle_is_rated_nowhere_and_leaves_streaks_and_retries(catalog, ada, ben):
    streak = ben.post("/puzzles/streaks", expect=201)
    puzzle = Puzzle.objects.get(pk=streak["puzzle"]["id"])
    ada.post(f"/puzzles/{puzzle.pk}/solution")
    assert ada.get("/puzzles/dashboard")["total"]["to_retry"] == 1
    retire(puzzle)
    assert ada.get("/puzzles/dashboard")["total"]["to_retry"] == 0
    assert not ada.get(f"/puzzles/{puzzle.pk}")["mine"]["to_retry"]

    puzzle.refresh_from_db()
    answer = ben.post(f"/puzzles/{puzzle.pk}/solution", {"streak": streak["id"]})
    assert (answer["rated"], answer["streak"]["over"]) == (False, False)
    assert not answer["streak"]["puzzle"]["retired"]
    assert ben.get("/puzzles/dashboard")["rating"] == {"value": 1500, "deviation": 350, "attempts": 0}
    assert Puzzle.objects.get(pk=puzzle.pk).glicko == puzzle.glicko


@pytest.mark.parametrize("was_sent", [True, False])
def test_the_mail_follows_a_retirement(post, ada, was_sent, time_machine):  # noqa: F811
    [old] = examples.add(examples.CAPTURE)
    daily.plan()
    [new] = examples.add(examples.WIN)
    ada.patch("/me/notifications", {"puzzle_hour": 10})
    if was_sent:
        post.wait(minutes=30)
        first = post.one(ada)
    else:
        sending.Preferences.objects.update(puzzle_at=old.created_at)
        sending.post_due()
        assert ada.player.mailed_puzzles.get().puzzle == old
    retire(old)
    post.wait(minutes=1)
    second = post.one(ada)
    assert new.task in second["Subject"]
    assert "takes the place" in text_of(second)
    if was_sent:
        receive(mail_programs.gmail("hint", first).as_bytes())
        answer = post.one(ada)
        assert "is not rated" in text_of(answer)
        assert link_in(answer, "Open the puzzle").endswith(old.pk)
        assert Solver.objects.get().plays == 0
        post.wait(hours=2)
        assert post.take() == []


def test_reports_queue_up_until_a_curator_settles_them(ada, anyone):
    [puzzle] = examples.add(examples.CAPTURE)
    path = f"/puzzles/{puzzle.pk}/reports"
    assert "what is wrong" in ada.post(path, {"reason": "other", "text": " "}, expect=400)["detail"]
    ada.post(path, {"reason": "dull"}, expect=400)
    ada.post(path, {"reason": "other", "text": "x" * 1001}, expect=400)
    for client in (ada, ada, anyone):
        assert client.post(path, {"reason": "Verdict", "text": "<b>h3</b>"}, expect=201)["status"] == "open"
    assert user_data.export(ada.player)["puzzles"]["reports"][0]["text"] == "<b>h3</b>"

    curator = staff("cura", "view", "change")
    assert "Reports (2 open)" in curator.get(LIST).text
    assert curator.get(QUEUE).text.count("&lt;b&gt;h3") == 2
    assert staff("clerk").get(QUEUE).status_code == 403
    curator.post(QUEUE, {"action": "retire", "_selected_action": PuzzleReport.objects.first().pk})
    assert Puzzle.objects.get().is_retired
    assert not Daily.objects.exists()
    assert [curator.get(f"{QUEUE}{query}").text.count("h3&lt;") for query in ("", "?status=upheld")] == [0, 2]
    user_data.erase(ada.player)
    assert [report.reporter for report in PuzzleReport.objects.all()] == [None]

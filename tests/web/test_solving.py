"""What the puzzle pages remember, for visitors and for players."""

from datetime import timedelta

import pytest

from puzzles.models import Attempt, Puzzle, Solver
from tests.puzzles.examples import own_moves, prove_all
from tests.support.clients import PASSWORD


def send(browser, puzzle, route="attempts", **body):
    """As js/pages/puzzle.js does."""
    body = {"moves": own_moves(puzzle)} | body if route == "attempts" else body
    return browser.post(f"/api/v1/puzzles/{puzzle.pk}/{route}", body, content_type="application/json").json()


@pytest.fixture
def todays(time_machine, request):
    time_machine.move_to("2027-01-04T20:00:00Z")
    puzzle = request.getfixturevalue("puzzles")[1]
    prove_all()
    return puzzle


def test_a_visitors_results_outlast_a_reload_and_go_into_a_new_account(pages, todays, time_machine):
    browser = pages()
    browser.cookies["zone"] = "Pacific%2FAuckland"
    assert str(browser.get("/puzzles/archive").context["days"][0].day) == "2027-01-05"
    for _ in range(2):
        time_machine.shift(timedelta(days=1))
        browser.get("/puzzles/daily")
        answer = send(browser, todays)
    assert (answer["outcome"], answer["mine"]) == ("solved", None)
    page = browser.get("/puzzles/daily")
    assert page.context["shared"].startswith("Triapon puzzle of 2027-01-07\n🟩🟩 Solved\n🔥 2 days")
    assert 'id="verdict">' in page.text
    assert ">Solved<" in browser.get("/puzzles/archive").text
    assert not Attempt.objects.exists()

    browser.post("/sign-up", {"username": "kiwi", "password": PASSWORD})
    assert browser.get("/puzzles/daily").context["shared"] == page.context["shared"]
    solver = Solver.objects.get()
    assert (solver.days, solver.plays, Attempt.objects.get().is_rated) == (2, 0, False)
    browser.post("/sign-out")
    assert browser.get("/puzzles/daily").context["attempt"] is None


def test_signing_in_joins_a_visitors_day_to_the_streak(pages, ada, todays):
    browser = pages()
    Solver.objects.create(player=ada.player, days=4, last_day=browser.get("/").context["day"] - timedelta(1))
    send(browser, todays)
    browser.force_login(ada.player)
    assert ada.get("/puzzles/dashboard")["daily_streak"] == {"days": 5, "best": 5, "solved_today": True}


def test_a_program_without_cookies_is_given_no_session(pages, todays):
    assert send(program := pages(), todays)["status"] == "solved"
    assert not program.cookies


def test_page_dashboard_archive_and_shared_text_agree_after_a_look(pages, ada, todays, time_machine):
    browser = pages(ada)

    def check(tag, line):
        for address in ("daily", "dashboard", "archive"):
            text = browser.get(f"/puzzles/{address}").text
            assert f">{tag}</span>" in text
            assert ">Solved</span>" not in text
        assert ada.get(f"/puzzles/{todays.pk}/share")["text"].splitlines()[1] == line

    for route in ("solution", "attempts", "solution"):
        assert send(browser, todays, route)["outcome"] == "not_solved"
        check("Not solved", "⬛ Not solved")
    time_machine.shift(timedelta(days=1))
    assert send(browser, todays)["outcome"] == "solved_later"
    check("Solved later", "🟩🟩 Solved")


def test_a_visitors_streak_is_resumed_and_says_when_it_has_ended(pages, puzzles):
    browser = pages()
    address = browser.post("/puzzles/streak")["Location"]
    assert f'href="{address}"' in browser.get("/puzzles/streak").text
    assert "Your streak ended at 1" in browser.post(address, {"move": puzzles[0].solution}).text
    page = browser.get("/puzzles/streak").text
    assert "Resume" not in page
    assert "Your best: 1" in page


def test_the_course_follows_the_tutorial_and_is_played_without_scripts(pages, ada, puzzles):
    assert 'href="/learn/course"' in pages().get("/learn/done").text
    for browser in (pages(), pages(ada)):
        address = browser.get("/learn/course").context["course"].next.path
        assert (
            browser.post(address, {"move": puzzles[0].solution}).context["onward"]["href"] == "/learn/course"
        )
        assert "You have finished the course" in browser.get("/learn/course").text
    assert Solver.objects.get().plays == 0


def test_a_title_shows_on_the_daily_pages_as_text(pages, todays):
    Puzzle.objects.update(title="<i>Tea</i>")
    for address in ("/", "/puzzles/daily", "/puzzles/archive", f"/puzzles/{todays.pk}"):
        assert "&lt;i&gt;Tea" in pages().get(address).text


def test_a_missing_puzzles_page_speaks_of_puzzles(pages):
    page = pages().get("/puzzles/pnothing")
    main = page.text.partition("<main")[2].partition("</main")[0]
    assert (page.status_code, "No such puzzle" in main, "game" in main) == (404, True, False)

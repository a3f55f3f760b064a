import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from games.engine import legal_moves
from puzzles.catalog import curation, shipped
from tests.puzzles.examples import own_moves
from tests.support.clients import PASSWORD

pytestmark = pytest.mark.browser

LESSONS = (
    "f5",
    "e4-f4xb1",
    "g5-g4xd4",
    "h3-g3xi1",
    "f5-g5xh1",
    "e4-f4xh7",
    "g5-g4xd2",
    "b1-h7xe2",
    "g3-g2xc3",
)


@pytest.mark.slow
def test_a_guest_finishes_the_tutorial(visit, screen):
    guest = visit(screen).open("/")
    guest.press("Learn to play")
    guest.pick("a1")
    guest.sees("Not quite")
    expect(guest.page.locator(".hole.hinted")).to_have_count(1)
    for number, move in enumerate(LESSONS, start=1):
        expect(guest.page.locator("h1")).to_contain_text(f"{number}. ")
        expect(guest.page.locator("#onward")).to_be_hidden()
        guest.pick(move)
        guest.page.locator("#onward").click()
    expect(guest.page.locator("h1")).to_have_text("You are ready")


def test_a_guest_plays_the_bots_and_keeps_the_game_on_signing_up(visit):
    guest = visit("phone", timezone_id="Asia/Tokyo").open("/")
    guest.press("Play the bots")
    guest.play("e3")
    expect(guest.page.locator("#moves button")).to_have_count(3)
    expect(guest.page.locator("#announcer")).to_contain_text("Blue placed on")
    game = guest.page.url
    guest.press("Sign up to keep this game")
    guest.page.get_by_label("Username").fill("newcomer")
    guest.page.get_by_label("Password").first.fill(PASSWORD)
    guest.page.locator("main").get_by_role("button", name="Sign up").click()
    guest.sees("Your turn")
    assert guest.page.url == game
    account = guest.page.request.get("/api/v1/me").json()
    assert (account["username"], account["time_zone"]) == ("newcomer", "Asia/Tokyo")


def two_mover():
    puzzle = next(
        one
        for one in shipped.read()
        if (one.goal.kind, one.goal.count, one.goal.within, len(one.solution)) == ("capture", 1, 2, 4)
        and one.position.variant == "standard"
        and not any(map(one.position.is_flying, one.position.survivors))
    )
    # A shipped puzzle has one first step.
    wrong = next(move for move in legal_moves(puzzle.position) if move.step != puzzle.solution[0].step)
    return puzzle, str(wrong)


def test_a_puzzle_is_failed_and_then_solved(visit, screen, trio):
    account = trio[screen == "phone"]
    puzzle, wrong = two_mover()
    solver = visit(screen, account).open(f"/puzzles/{puzzle.id}")
    places = "[...document.querySelectorAll('#hint, #give-up')].map((each) => each.offsetLeft)"
    before = solver.page.evaluate(places)
    solver.pick(wrong)
    solver.finds("Try again")
    assert solver.page.evaluate(places) == before
    solver.press("Solution")
    solver.press("Go back")
    solver.sees(f"After {wrong}")
    expect(solver.page.locator("#change")).to_contain_text("−")
    solver.press("Try again")
    solver.pick(str(puzzle.solution[0]))
    solver.sees("Go on")
    solver.pick(str(puzzle.solution[-1]))
    solver.sees("Solved!")
    expect(solver.page.locator("#explanation")).to_contain_text(str(puzzle.solution[0]))
    solver.press("Good one")
    expect(solver.page.get_by_role("button", name="Good one")).to_have_attribute("aria-pressed", "true")
    solver.audit()
    mine = account.ask("GET", f"/puzzles/{puzzle.id}")["mine"]
    assert (mine["result"], mine["solved"], mine["vote"]) == ("wrong", True, 1)


def test_the_front_pages_puzzle_gives_hints_its_solution_and_a_result_to_share(visit):
    guest = visit(permissions=["clipboard-read", "clipboard-write"]).open("/")
    guest.press("Hint")
    guest.sees(re.compile("Move the marble|Place a marble"))
    guest.press("Hint")
    guest.sees("Play ")
    move = guest.prompt.inner_text().removeprefix("Play ").rstrip(".")
    guest.press("Solution")
    guest.agree()
    guest.sees(f"The solution: {move}")
    guest.finds("Share result")
    guest.page.reload()
    guest.press("Share result")
    guest.finds("Copied")
    shared = guest.page.evaluate("navigator.clipboard.readText()")
    assert "💡💡⬛ Not solved" in shared
    assert not re.search(rf"\b{move}\b", shared)


def test_a_streak_grows_with_a_solved_puzzle_and_ends_with_a_look_at_a_solution(visit):
    guest = visit().open("/puzzles/streak")
    guest.press("Start a streak")
    guest.finds("Streak: 0 solved")
    run = guest.page.request.get(f"/api/v1/puzzles/streaks/{guest.page.url.rpartition('=')[2]}").json()
    first = next(one for one in shipped.read() if one.id == run["puzzle"]["id"])
    for move in own_moves(curation.unsaved_puzzle(first)):
        guest.sees(re.compile("Find the|Go on"))
        guest.pick(move)
    guest.sees("Solved!")
    guest.page.locator("#onward").click()
    guest.finds("Streak: 1 solved")
    guest.press("Solution")
    guest.agree()
    guest.finds("Your streak ended at 1")
    guest.page.locator("#onward").click()
    guest.finds("Your streak ended at 1")


def test_a_first_visit_shows_the_puzzle_of_the_browsers_date(visit):
    # At any hour, one of the two has another date than UTC.
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour >= 10 else "Pacific/Pago_Pago"
    guest = visit(timezone_id=zone).open("/puzzles/daily")
    today = datetime.now(ZoneInfo(zone)).date()
    expect(guest.page.locator("#typed")).to_have_attribute("action", f"/puzzles/daily?date={today}")

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.games import APART, ROUND
from tests.web.browser.visitor import seat

pytestmark = pytest.mark.browser


def test_a_placing_list_is_ranked_on_the_board_and_played(visit, trio):
    path = seat(trio)
    yellow = visit("phone", trio[1]).open(f"{path}/plan")
    yellow.pick("e3 a1 i9 c2 a1")
    yellow.press("Move c2 up")
    expect(yellow.hole("c2")).to_have_attribute("data-rank", "2")
    yellow.press("Save plan")
    yellow.sees("ada (Red) to move")
    assert trio[0].ask("POST", f"{path}/moves", {"move": "e3"})["moves"] == ["e3", "c2"]


def test_conditional_moves_are_built_on_the_board_and_played(visit, trio):
    path = seat(trio, ROUND[:1], position=APART)
    red = visit("desktop", trio[0]).open(f"{path}/plan")
    red.sees("Suppose Yellow")
    red.pick("g2-g1")
    red.sees("Suppose Blue")
    red.press("Any move")
    red.sees("your answer")
    red.pick("d3-e3xi9")
    red.finds("After g2-g1, any move: d3-e3xi9")
    red.press("New line")
    for turn in ("Yellow", "Blue"):
        red.sees(f"Suppose {turn}")
        red.press("Any move")
    red.sees("your answer")
    red.pick("b1-a1")
    red.finds("Whatever they play: b1-a1")
    red.audit()
    red.press("Save plan")
    red.sees("ben (Yellow) to move")
    trio[1].ask("POST", f"{path}/moves", {"move": "g2-g1"})
    assert trio[2].ask("POST", f"{path}/moves", {"move": "g6-g7"})["moves"][-1] == "d3-e3xi9"


def test_a_position_is_set_up_analysed_and_played_from(visit, trio):
    red = visit("desktop", trio[0]).open("/editor")
    red.pick("a1")
    red.sees("Red has only 1")
    expect(red.page.get_by_role("button", name="Analyse")).to_be_disabled()
    for colour, holes in {"Red": "d3 e1 e2", "Yellow": "g2 h3 i1 i2", "Blue": "g6 h6 i8 i9"}.items():
        red.page.get_by_role("radio", name=colour).check()
        red.pick(holes)
    expect(red.page.locator("#position")).to_have_value(APART)
    red.press("Analyse")
    red.sees("Red to move")
    red.press("Hint")
    red.sees("The bot would play")
    red.pick("d3-e3xg2")
    red.sees("Yellow to move")
    expect(red.page.locator("[data-seat=y]")).to_contain_text("Flying")
    red.press("Previous move")
    red.sees("Red to move")
    red.press("Play from here")
    red.press("Start the game")
    red.sees("Your turn")
    assert trio[0].ask("GET", urlsplit(red.page.url).path)["start"] == APART


def test_a_finished_game_is_reviewed(visit, trio):
    path = seat(trio, (*ROUND, "d3-e3xg1"), position=APART)
    for account in trio[1:]:
        account.ask("POST", f"{path}/resign")
    red = visit("phone", trio[0]).open(path)
    red.press("Review the game")
    expect(red.page.locator("#chart path:is(.r, .y, .b)")).to_have_count(3)
    red.audit()
    red.press("Latest position")
    expect(red.page.locator("[data-chance]")).to_have_text(["100%", "0%", "0%"])
    red.page.locator("#chart").click(position={"x": 1, "y": 20})
    expect(red.prompt).to_have_text("Red to move.")
    red.pick("a1-b2")
    expect(red.page.locator("#moves button")).to_have_text(["a1-b2"])
    red.press("Back to the moves that were played")
    expect(red.page.locator("#moves button")).to_have_count(6)

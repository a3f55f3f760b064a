import re
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.games import APART, BACK, MISSED_WIN, ROUND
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
    red.page.reload()
    red.sees("Red has only 1")
    expect(red.hole("a1")).to_have_accessible_name("a1, Red marble")
    expect(red.page.get_by_role("button", name="Analyse")).to_be_disabled()
    for colour, holes in {"Red": "d3 e1 e2", "Yellow": "g2 h3 i1 i2", "Blue": "g6 h6 i8 i9"}.items():
        red.page.get_by_role("radio", name=colour).check()
        red.pick(holes)
    expect(red.page.locator("#position")).to_have_value(APART)
    expect(red.page).to_have_url(re.compile("position="))
    red.pick("i5")
    expect(red.page).to_have_url(re.compile(r"yy\.\.b"))
    red.page.go_back()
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
    expect(red.page.locator("#moves .variation button")).to_have_text(["a1-b2"])
    red.press("Back to the moves that were played")
    expect(red.prompt).to_have_text("Red to move.")
    expect(red.page.locator("#moves > button")).to_have_count(6)


def test_a_mistake_is_tried_again(visit, trio):
    path = seat(trio, ["i8-i9", "d4-c1xg1"], position=MISSED_WIN)
    trio[0].ask("POST", f"{path}/review")
    red = visit("phone", trio[0]).open(f"{path}/review")
    red.press("Try again from here")
    red.sees("Red played i8-i9 here")
    expect(red.page.locator(".advice")).to_be_hidden()
    red.pick("i8-i7")
    red.sees("Try again.")
    red.pick("i8-g3xa1")
    red.sees("Yes, i8-g3xa1")
    expect(red.prompt).to_be_in_viewport(ratio=1)
    red.press("Back to the review")
    red.press("What follows")
    red.sees("Better was")
    red.audit()


def test_the_address_follows_the_board_and_repetitions_count(visit, trio):
    moves = " ".join([*ROUND, *BACK, *ROUND, *BACK[:2]])
    red = visit("phone", trio[0]).open(f"/analysis?{urlencode({'position': APART, 'moves': moves})}")
    red.finds("This position has come up twice")
    red.press("Hint")
    red.sees("The bot would play")
    expect(red.prompt).to_be_in_viewport(ratio=1)
    red.pick(BACK[2])
    red.sees("three times")
    red.page.go_back()
    red.sees("Blue to move")
    expect(red.page.locator("#moves button")).to_have_count(11)
    red.press("Previous move")
    red.finds("This position has come up twice")
    red.sees("Yellow to move")
    red.pick("h3-h4")
    red.sees("Yellow moved h3 to h4")
    red.page.get_by_label("Comment on this move").fill("<b>Bold</b>")
    red.press("Save")
    expect(red.page.locator(".variation .comment")).to_have_text("<b>Bold</b>")
    friend = visit().open(red.page.url)
    expect(friend.page.locator(".variation [aria-current]")).to_have_text("h3-h4")

    # Too long for one request, and its last game too long for a query.
    file = '[Red "ada"]\n\n1. e3 {%s}\n\n' % ("x" * 70_000) * 4 + '[Red "ben"]\n\n1. a1 {%s}' % ("y " * 5000)
    friend.page.get_by_text("Position, ending or record").click()
    friend.page.locator("#file").set_input_files(
        {"name": "games.txt", "mimeType": "text/plain", "buffer": file.encode()}
    )
    friend.page.locator("#long-file").select_option(label="Game 5 of 5 · ben")
    friend.press("Import")
    expect(friend.page).to_have_url(re.compile("#moves="))
    friend.page.reload()
    friend.sees("Red placed on a1")

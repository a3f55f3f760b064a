import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.games import APART, CAPTURE, won_duel

pytestmark = pytest.mark.browser


def test_a_quick_game_under_captures_and_its_ending_on_the_analysis_board(visit, trio):
    red = visit("phone", trio[0]).open("/games/new")
    page, standing = red.page, red.page.locator("#standing")
    for field in ("First opponent", "Second opponent"):
        page.get_by_label(field).select_option("bot:1")
    page.locator("label:has([name=colour][value=r])").click()
    page.get_by_label("Opening").select_option("quick")
    red.finds("about 21 moves each")
    red.press("Start the game")
    red.sees("Your turn: move a marble")
    game = trio[0].ask("GET", page.url.removeprefix(trio[0].url))
    assert (game["ending"], game["opening"]) == ("captures", "quick")
    red.play(max(game["legal_moves"], key=len))
    expect(page.locator("#moves button")).to_have_count(3)
    expect(standing).not_to_contain_text("drawn. Play stops after 30")
    red.audit()
    page.locator("[data-go=first]").click()
    expect(standing).to_contain_text(re.compile(r"drawn\.\s+Play stops after 30 more moves"))

    red.open(f"/editor?{urlencode({'position': APART})}")
    page.get_by_label("If nobody wins outright").select_option("captures")
    red.press("Analyse")
    red.sees("Red to move")
    red.pick(CAPTURE)
    red.sees("Yellow to move")
    expect(standing).to_contain_text("Red would win on captures")
    page.route("**/hints", lambda route: route.fulfill(json={"move": "g2-g1"}))
    with page.expect_request("**/hints") as asked:
        red.press("Hint")
    assert asked.value.post_data_json.items() >= {"ending": "captures", "capturers": "r"}.items()

    duel, verdict = won_duel()
    red.open(f"/analysis?{urlencode({'position': duel})}")
    red.finds(verdict)
    red.pick(min(trio[0].ask("POST", "/positions", {"position": duel})["legal_moves"], key=len))
    expect(standing).not_to_contain_text(verdict)
    page.locator("[data-go=first]").click()
    red.finds(verdict)
    red.audit()

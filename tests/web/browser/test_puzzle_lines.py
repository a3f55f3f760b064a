"""Stepping through a puzzle's defences, and the endgame trainer."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from puzzles.proofs.duels import DUELS
from tests.puzzles.examples import shipped_one

pytestmark = pytest.mark.browser


def test_a_defence_is_stepped_through_on_the_board(visit):
    guest = visit("phone").open("/puzzles/p6x34tx5h")
    guest.pick("h7-i5")
    guest.sees("Go on")
    guest.pick("c1-g3xd2")
    guest.sees("Solved!")
    note = guest.page.locator("#line-note")
    guest.page.get_by_label("The line to step through").select_option(label="If Blue plays g4-g3")
    expect(note).to_contain_text("Blue blocks g3")
    for shown in (note, guest.hole("a1")):
        expect(shown).to_be_in_viewport(ratio=1)
    expect(guest.hole("g3")).to_have_attribute("aria-label", "g3, Blue marble")
    guest.press("Latest position")
    expect(note).to_contain_text("With h4-f3xd2")
    expect(guest.hole("f3")).to_have_attribute("aria-label", "f3, Yellow marble")
    guest.press("First position")
    expect(guest.hole("h7")).to_have_attribute("aria-label", "h7, Yellow marble")
    guest.page.keyboard.press("ArrowRight")
    expect(note).to_contain_text("2 separate threats")
    guest.audit()


def test_a_duel_is_spoilt_taken_back_and_won_across_a_reload(visit):
    position = shipped_one("p5ycztvbg").position
    slip = next(move for move, verdict in DUELS.choices(position).items() if verdict.plies == 4)
    guest = visit("phone").open(f"/puzzles/endgame?{urlencode({'position': position})}")
    guest.pick(str(slip))
    guest.sees("lets the win slip")
    guest.press("Take back")
    for outcome in ("keeps the win", "wins."):
        guest.press("Hint")
        guest.sees("Play ")
        guest.pick(guest.prompt.inner_text())
        guest.sees(outcome)
        if outcome != "wins.":
            guest.page.reload()
            guest.finds("best play takes 1 move")
    expect(guest.page.locator("#onward")).to_be_visible()
    guest.audit()

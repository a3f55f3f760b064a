import os
import re
import shutil

import pytest

from tests.support.clients import PASSWORD
from tests.web.browser import firefox as driver
from tests.web.browser.test_first_visit import two_mover

pytestmark = [pytest.mark.browser, pytest.mark.slow]


@pytest.fixture
def firefox(live, tmp_path):
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    if not found and not os.environ.get("CI"):
        pytest.skip("Firefox is not installed")
    assert found, "CI needs Firefox"
    with driver.launch(found, tmp_path, live.url) as browser:
        yield browser


def pick(firefox, move):
    for name in re.findall(r"[a-i]\d", str(move)):
        firefox.click(f"[data-hole={name}]")


def test_the_main_journeys_in_firefox(firefox, trio):
    firefox.open("/sign-up")
    firefox.type("[name=username]", "fox")
    firefox.type("[name=password]", f"{PASSWORD}\n")
    firefox.until("location.pathname === '/'")

    firefox.open("/games/new?challenge=ben")
    firefox.evaluate("document.querySelector('[name=kind_2]').focus()")
    firefox.press("A player")
    firefox.type("[name=name_2]", "cleo")
    firefox.click("[name=colour][value=r]")
    firefox.check_width()
    firefox.click("#new-game > .primary")
    game = firefox.until("document.querySelector('#board') && location.pathname")

    # From here on the page is never loaded again.
    firefox.evaluate("window.isSamePage = true")
    for account in trio[1:]:
        account.ask("POST", f"{game}/join")
    firefox.finds("Your turn", "#prompt")
    pick(firefox, "e3")
    firefox.click("#confirm")
    firefox.finds("ben (Yellow) to move", "#prompt")
    trio[1].ask("POST", f"{game}/moves", {"move": "a1"})
    firefox.finds("cleo (Blue) to move", "#prompt")
    firefox.click("[aria-controls=chat-panel]")
    firefox.type("#chat-form [name=text]", "Grüezi\n")
    firefox.finds("Grüezi", "#chat")
    trio[2].ask("POST", f"{game}/chat", {"text": "Hello, fox"})
    firefox.finds("Hello, fox", "#chat")
    assert firefox.evaluate("window.isSamePage")
    firefox.check_width()

    puzzle, _ = two_mover()
    firefox.open(f"/puzzles/{puzzle.id}")
    pick(firefox, puzzle.solution[0])
    firefox.finds("Go on", "#prompt")
    pick(firefox, puzzle.solution[-1])
    firefox.finds("Solved!", "#prompt")

    # Firefox, unlike Chromium, keeps a form's entries over a reload and keeps whole pages for Back.
    firefox.open("/settings")
    firefox.click("[name=mail]")
    firefox.click("[name=label_holes]")
    firefox.click("#look .primary")
    firefox.finds("Saved.", "#choices")
    firefox.check_width()
    firefox.go_back()
    firefox.until("!document.querySelector('[data-outcome]')")
    firefox.click("[name=mail]")
    firefox.click("#choices .primary")
    firefox.finds("Saved.", "#choices")
    saved = "[...document.querySelectorAll('[name=mail], [name=label_holes]')].every(it => it.defaultChecked)"
    assert firefox.evaluate(saved)
    assert firefox.faults == []

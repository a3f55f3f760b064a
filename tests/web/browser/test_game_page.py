"""The game's page under a slow network, second taps and a second tab."""

import pytest
from playwright.sync_api import expect

from tests.support.games import APART, BACK, ROUND, position
from tests.web.browser.visitor import Account, seat

pytestmark = pytest.mark.browser


def labelled(visitor):
    return visitor.page.locator(".names text").filter(visible=True).all_text_contents()


def test_nothing_chosen_or_typed_is_lost(visit, trio):
    start = position("a1 d3 e1 e2", "h2 h3 h4 i1 i9", "g6 h6 i7 c3", variant="blockers")
    path = seat(trio, ("a1-b1", "i1-h1", "g6-g7"), position=start)
    red = visit("desktop", trio[0]).open(path)
    page = red.page
    assert labelled(red) == ["g6", "g7", "h1", "i1"]
    red.hole("d3").dblclick()
    assert {"d3", "e3", "c2"} <= set(labelled(red))
    red.pick("e3 i9 f3 c2")
    red.sees("d3-e3xi9@c2")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#moves [aria-current]")).to_have_text("g6-g7")
    red.press("Previous move")
    red.sees("Yellow moved")
    red.press("Next move")
    red.sees("d3-e3xi9@c2")

    held = []
    page.route("**/chat", lambda route: held.append(route))
    page.get_by_role("tab", name="Chat").click()
    field = page.get_by_role("textbox", name="Message")
    field.fill("hello")
    field.press("Enter")
    field.press_sequentially(" and more")
    held.pop().continue_()
    expect(page.locator("#chat bdi")).to_have_text(["hello"])
    expect(field).to_have_value("and more")
    trio[1].ask("POST", f"{path}/chat", {"text": "hi"})
    expect(page.locator("#chat bdi")).to_have_text(["hello", "hi"])

    session = red.context.cookies()
    red.context.clear_cookies(name="sessionid")
    red.press("Confirm move")
    red.sees("d3-e3xi9@c2 is not played yet")
    red.finds("You are no longer signed in as ada")
    expect(field).to_have_value("and more")
    red.context.add_cookies(session)
    red.come_back()
    red.sees("ben (Yellow) to move")
    expect(page.locator("#signed-out")).to_be_hidden()
    assert trio[0].ask("GET", path)["moves"][3:] == ["d3-e3xi9@c2"]
    red.forgive("401")

    field.clear()
    trio[0].ask("PATCH", "/me", {"label_holes": True})
    red.press("Analyse")
    red.sees("Yellow to move")
    trio[0].ask("PATCH", "/me", {"label_holes": False})
    assert len(labelled(red)) == 45
    red.pick("h1-g1")
    red.sees("Blue to move")
    page.reload()
    red.sees("Yellow moved h1 to g1")


def test_the_page_follows_a_game_from_its_open_seat_to_its_end(visit, live, trio):
    host = Account(live, "hana")
    game = host.ask("POST", "/games", {"seats": ["hana", "ben", "open"], "position": APART})
    path = f"/games/{game['id']}"
    red = visit("phone", host).open(path)
    page, everyone = red.page, [host, *trio[1:]]
    expect(page.locator("h1")).to_have_text("hana, ben, Open seat")
    for account in trio[1:]:
        account.ask("POST", f"{path}/join")
    expect(page.locator("h1")).to_have_text("hana, ben, cleo")
    expect(page).to_have_title("Your turn · hana, ben, cleo · Triapon")

    moves = [*ROUND, *BACK]
    for at, move in enumerate(moves):
        everyone[at % 3].ask("POST", f"{path}/moves", {"move": move})
    expect(page.locator("#moves button")).to_have_text(moves)
    for account in (trio[1], host, trio[2]):
        account.ask("POST", f"{path}/takeback")
    trio[1].ask("POST", f"{path}/moves", {"move": "h3-g3"})
    expect(page.locator("#moves > *")).to_have_text(["1", *ROUND, "2", BACK[0], "h3-g3"])

    red.press("Resign")
    red.agree()
    red.sees("You are out.")
    red.finds("You resigned. Your marbles left the board.")
    expect(page.locator("#typed")).to_be_hidden()
    trio[1].ask("POST", f"{path}/resign")
    red.sees("cleo won. The other two are out.")
    red.finds("You came third.")
    red.audit()


def test_a_second_tap_on_take_back_undoes_no_second_round(visit, trio):
    game = trio[0].ask("POST", "/games", {"seats": ["ada", "bot:1", "bot:1"]})
    path = f"/games/{game['id']}"
    red = visit("phone", trio[0]).open(path)
    for count in (3, 6):
        red.sees("Your turn")
        red.play(red.holes("free")[0])
        expect(red.page.locator("#moves button")).to_have_count(count)
    # The second tap comes just as the page has its new button, however slow the machine is.
    red.page.clock.install()
    red.page.clock.pause_at(red.page.evaluate("Date.now()") / 1000 + 5)
    button = red.page.get_by_role("button", name="Take back")
    with red.page.expect_request_finished(lambda request: request.url.endswith("/takeback")):
        button.tap()
    expect(red.page.locator("#moves button")).to_have_count(3)
    assert not button.evaluate("""button => {
        const {x, y} = button.getBoundingClientRect();
        return document.elementFromPoint(x + 20, y + 10) === button;
    }""")
    red.page.clock.run_for(2000)
    red.page.clock.resume()
    assert trio[0].ask("GET", path)["ply"] == 7
    # The guard runs from when the page has read the answer, which on a slow machine may be only now.
    sent = []
    red.page.on("request", lambda request: request.url.endswith("/takeback") and sent.append(request))
    for _ in range(5):
        if not sent:
            button.tap()
            red.page.wait_for_timeout(1200)
    expect(red.page.locator("#moves button")).to_have_count(0)


def test_a_plan_outlives_a_move_and_is_never_dropped_in_silence(visit, trio):
    path = seat(trio)
    blue = visit("phone", trio[2]).open(f"{path}/plan")
    blue.press("Save plan")
    blue.sees("nothing to save yet")
    blue.page.get_by_role("tab", name="Conditional moves").click()
    blue.sees("Suppose Red")
    blue.press("Any move")
    blue.sees("Suppose Yellow")
    blue.press("Save plan")
    blue.sees("has no answer of yours yet")
    blue.pick("a1")
    blue.sees("your answer")
    blue.pick("i1")
    blue.finds("After any move, a1: i1")
    blue.page.get_by_role("tab", name="Placing list").click()
    blue.pick("e3 c2 i9")
    trio[0].ask("POST", f"{path}/moves", {"move": "e3"})
    blue.press("Save plan")
    blue.sees("ben (Yellow) to move")
    assert trio[2].ask("GET", f"{path}/plan") == {
        "placements": ["c2", "i9"],
        "conditions": [{"if": ["a1"], "then": "i1", "next": []}],
        "ply": 1,
    }
    trio[1].ask("POST", f"{path}/moves", {"move": "b1"})
    blue.finds("Your plan no longer applies: Yellow played b1")
    blue.forgive("409")


def test_notes_from_another_tab_are_kept(visit, trio):
    path = seat(trio)
    red = visit("phone", trio[0]).open(path)
    note = red.page.get_by_label("Your notes")
    trio[0].ask("PUT", f"{path}/note", {"text": "Watch e3."})
    red.page.get_by_role("tab", name="Notes").tap()
    note.tap()
    expect(note).to_have_value("Watch e3.")
    trio[0].ask("PUT", f"{path}/note", {"text": "Watch e3. And a1."})
    note.fill("Watch e3. Then i9.")
    red.finds("Saved.")
    assert note.input_value() == trio[0].ask("GET", f"{path}/note")["text"] == "Watch e3. And a1. Then i9."

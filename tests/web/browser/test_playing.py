import pytest
from playwright.sync_api import expect

from tests.support.games import APART, ROUND, position
from tests.support.vectors import vectors
from tests.web.browser.visitor import seat

pytestmark = pytest.mark.browser

# After d3-e3 Red must take from Yellow, whose h2 h3 h4 is protected.
GUARDED = position("a1 d3 e1 e2", "h2 h3 h4 i1 i9", "g6 h6 i7 c3")


@pytest.mark.slow
def test_three_browsers_play_a_game_from_the_first_marble_to_the_end(visit, screen, trio):
    won = [game for game in vectors("games") if (game["variant"], game["reason"]) == ("standard", "win")]
    plain = [game for game in won if not any(":" in move or move == "pass" for move in game["moves"])]
    game = min(plain, key=lambda game: len(game["moves"]))
    path = seat(trio)
    players = [visit(screen, account).open(path) for account in trio]
    turn = "r"
    for ply, move in enumerate(game["moves"], start=1):
        mover = players["ryb".index(turn)]
        # To save time, only the phones play out the middle of the placing and of the moving.
        if screen == "desktop" and (3 < ply < 25 or 33 < ply < len(game["moves"]) - 3):
            turn = trio["ryb".index(turn)].ask("POST", f"{path}/moves", {"move": move})["turn"]
            continue
        # The first round waits for the page's own polling. After that the test need not.
        if ply > 3:
            mover.come_back()
        expect(mover.page.locator("#moves button")).to_have_count(ply - 1)
        mover.play(move)
        expect(mover.page.locator("#moves button")).to_have_count(ply)
        turn = trio[0].ask("GET", f"{path}?legal_moves=false")["turn"]
    for letter, player in zip("ryb", players, strict=True):
        player.come_back()
        rank = game["ranks"][letter]
        player.sees("You won!" if rank == 1 else "won.")
        expect(player.page.locator(f"[data-seat={letter}]")).to_contain_text(("1st", "2nd", "3rd")[rank - 1])
    assert trio[0].ask("GET", path)["moves"] == game["moves"]


def test_a_blocker_is_placed(visit, screen, trio):
    path = seat(trio, position=GUARDED.replace("standard", "blockers"))
    red = visit(screen, trio[0]).open(path)
    red.pick("d3-e3xi9")
    red.sees("empty hole for the blocker")
    assert {"d3", "i9"} <= set(red.holes("drop"))
    red.pick("a1")
    red.sees("a1 is taken")
    red.pick("f3")
    red.press("Confirm move")
    red.sees("ben (Yellow) to move")
    expect(red.hole("f3")).to_have_attribute("aria-label", "f3, blocker")
    assert trio[0].ask("GET", path)["moves"] == ["d3-e3xi9@f3"]


def test_the_board_shows_what_can_be_done_and_why_not(visit, trio):
    path = seat(trio, position=GUARDED)
    red = visit("phone", trio[0]).open(path)
    box = red.hole("e3").bounding_box()
    assert box["width"] >= 36
    assert box["height"] >= 31
    red.pick("e5")
    expect(red.page.locator(".guides > .long")).to_have_count(2)
    red.pick("d3")
    assert (red.holes("go"), red.holes("makes")) == (["c2", "d2", "d4", "e3", "e4"], ["e3"])
    red.pick("e3")
    assert red.holes("target") == ["i1", "i9"]
    red.audit()
    for hole, reason in {
        "h3": "protected by h2 h3 h4",
        "g6": "must take from Yellow",
        "a1": "your own",
    }.items():
        red.pick(hole)
        red.sees(reason)
    red.pick("i1")
    red.press("Cancel")
    expect(red.hole("i1")).to_have_attribute("aria-label", "i1, Yellow marble")
    assert trio[0].ask("GET", path)["moves"] == []


def test_a_marble_is_dragged_and_the_replies_are_marked_and_replayed(visit, trio):
    path = seat(trio, position=APART)
    red = visit("desktop", trio[0], reduced_motion="no-preference").open(path)
    red.hole("a1").drag_to(red.hole("e5"))
    expect(red.page.locator("#confirm")).to_be_hidden()
    red.hole("a1").drag_to(red.hole("b1"))
    red.press("Confirm move")
    red.sees("ben (Yellow) to move")
    for account, move in zip(trio[1:], ROUND[1:], strict=True):
        account.ask("POST", f"{path}/moves", {"move": move})
    red.sees("Your turn")
    expect(red.page.locator(".marks .last")).to_have_count(2)
    expect(red.page.locator("[data-quiet]")).to_contain_text("Quiet moves left 57")
    red.page.evaluate("""() => {
        const line = document.querySelector("#prompt p");
        window.said = [];
        new MutationObserver(() => said.push(line.textContent)).observe(line, {childList: true});
    }""")
    red.press("Replay")
    expect(red.page.locator("#announcer")).to_have_text("Yellow moved g2 to g1. Blue moved g6 to g7.")
    while len(said := red.page.evaluate("said")) < 3:
        red.sees("Your turn")
    assert said == ["Red moved a1 to b1.", "Yellow moved g2 to g1.", "Your turn: move a marble."]


def test_a_finger_drags_a_marble_without_scrolling_the_page(visit, trio):
    red = visit("phone", trio[0]).open(seat(trio, position=APART))
    boxes = [red.hole(name).bounding_box() for name in ("d3", "c2")]
    start, end = ({"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2} for box in boxes)
    tools = red.context.new_cdp_session(red.page)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    red.sees("d3-c2")
    assert red.page.evaluate("scrollY") == 0


def test_a_game_is_played_by_keyboard_and_by_typing(visit, trio):
    path = seat(trio)
    red = visit("desktop", trio[0]).open(path)
    keys = red.page.keyboard
    red.hole("e3").focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowRight", "Enter", "Enter"):
        keys.press(key)
    red.sees("ben (Yellow) to move")
    expect(red.hole("c3")).to_be_focused()
    for account, move in zip(trio[1:], ("a1", "i9"), strict=True):
        account.ask("POST", f"{path}/moves", {"move": move})
    red.sees("Your turn")
    expect(red.page.locator("#announcer")).to_contain_text("Blue placed on i9.")
    field = red.page.get_by_label("Type a move")
    field.fill("a1")
    keys.press("Enter")
    red.sees("a1 holds a marble of Yellow's")
    field.fill(" E 4 ")
    keys.press("Enter")
    expect(red.page.get_by_role("button", name="Confirm move e4")).to_be_focused()
    keys.press("Enter")
    expect(red.page.locator("#moves button")).to_have_text(["c3", "a1", "i9", "e4"])
    expect(field).to_be_focused()
    assert red.page.evaluate("document.getAnimations().length") == 0


def test_the_typed_form_works_without_javascript(visit, trio):
    path = seat(trio, position=APART)
    red = visit("phone", trio[0], java_script_enabled=False).open(path)
    red.page.get_by_label("Type a move").fill("D3-E3 x G2")
    red.page.get_by_role("button", name="Play", exact=True).click()
    red.sees("ben (Yellow) to move")
    assert trio[0].ask("GET", path)["moves"] == ["d3-e3xg2"]


def test_a_move_outlives_a_lost_connection_and_a_reload_and_is_played_once(visit, trio):
    path = seat(trio)
    red = visit("phone", trio[0]).open(path)
    red.page.route("**/moves?*", lambda route: route.abort())
    red.play("e3")
    red.sees("e3 is kept")
    red.page.reload()
    red.sees("e3 is kept")
    expect(red.hole("e3")).to_have_attribute("aria-label", "e3, Red marble")
    statuses = []

    def lose_the_first_answer(route):
        answer = route.fetch()
        statuses.append(answer.status)
        if len(statuses) > 1:
            return route.fulfill(response=answer)
        # By the time of the repeat it is Red's turn again, when a second move would be possible.
        for account, move in zip(trio[1:], ("a1", "i9"), strict=True):
            account.ask("POST", f"{path}/moves", {"move": move})
        return route.abort()

    red.page.route("**/moves?*", lose_the_first_answer)
    red.sees("Your turn")
    assert statuses == [201, 200]
    assert trio[0].ask("GET", path)["moves"] == ["e3", "a1", "i9"]
    red.forgive("ERR_FAILED")


def test_accepting_a_draw_is_unlike_confirming_a_move_and_asks_again(visit, trio):
    path = seat(trio, position=APART)
    for account in trio[1:]:
        account.ask("POST", f"{path}/draw")
    red = visit("phone", trio[0]).open(path)
    red.pick("a1-b1")
    accept, confirm = (red.page.get_by_role("button", name=name) for name in ("Accept draw", "Confirm move"))
    assert accept.bounding_box()["y"] < red.hole("a1").bounding_box()["y"] < confirm.bounding_box()["y"]
    colour = "button => getComputedStyle(button).backgroundColor"
    assert accept.evaluate(colour) != confirm.evaluate(colour)
    accept.click()
    red.press("Go back")
    assert trio[0].ask("GET", path)["draw_offers"] == ["y", "b"]
    accept.click()
    red.agree()
    red.sees("Drawn by agreement")
    red.press("Rematch")
    red.finds("Waiting for the challenge to be answered")


def test_chat_notes_takebacks_and_gifts_of_time(visit, trio):
    path = seat(trio, ROUND, position=APART)
    red, blue = (visit("desktop", account).open(path) for account in (trio[0], trio[2]))
    red.pick("b1-a1")
    blue.page.get_by_role("tab", name="Chat").click()
    blue.page.get_by_role("textbox", name="Message").fill("<img src=x> good luck")
    blue.press("Send")
    expect(red.page.locator("#unseen")).to_have_text("1")
    red.page.get_by_role("tab", name="Chat").click()
    red.finds("<img src=x> good luck")
    expect(red.page.locator("#confirm")).to_be_visible()

    red.page.get_by_role("tab", name="Notes").click()
    red.page.get_by_label("Your notes").fill("watch e3")
    red.finds("Saved. Only you")
    assert trio[0].ask("GET", f"{path}/note") == {"text": "watch e3"}

    red.press("Give Yellow a day")
    red.finds("Time given")
    blue.press("Take back")
    red.press("Allow it")
    expect(red.page.get_by_role("button", name="Allow it")).to_be_hidden()
    trio[1].ask("POST", f"{path}/takeback")
    blue.sees("Your turn")
    expect(blue.page.locator("#announcer")).to_have_text("A move was taken back.")
    red.press("Mute")
    red.finds("Unmute")
    state = trio[0].ask("GET", path)
    assert (state["moves"][-1], state["seats"][1]["time_left"]) == ("takeback:b", 4 * 86400)


def test_a_friend_joins_by_link_and_both_pages_follow(visit, trio):
    host = visit("desktop", trio[0]).open("/games/new")
    host.finds("that takes 66 days")
    host.page.get_by_label("Per move").check()
    host.finds("that takes 180 days")
    host.page.get_by_label("Red", exact=True).check()
    host.press("Start the game")
    friend = visit("phone").open(host.page.locator("#invitation").input_value())
    friend.press("Join as a guest")
    friend.sees("ada (Red) to move")
    host.play("e3")
    friend.sees("Your turn")
    friend.press("Abort")
    friend.agree()
    host.sees("Aborted")

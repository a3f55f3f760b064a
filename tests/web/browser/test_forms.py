"""What was entered is never lost, and a page says what happened, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.clients import PASSWORD
from tests.web.browser.test_address import link_to
from tests.web.browser.visitor import Account

pytestmark = [pytest.mark.browser, pytest.mark.slow]

LONG_ADDRESS = f"{'w' * 60}@{'w' * 60}.example.org"


def save(page, card):
    with page.expect_event("load"):
        page.locator(f"#{card} .primary").tap()


def test_settings_lose_nothing_and_an_old_tab_undoes_nothing(visit, live, trio):
    account = Account(live, "gwen")
    gwen, old = (visit("phone", account).open("/settings") for _ in range(2))
    page, unsaved = gwen.page, gwen.page.get_by_text("Not saved yet").filter(visible=True)
    expect(unsaved).to_have_count(0)

    # One button saves every card, and a card that is refused keeps its entries.
    page.get_by_label("Label every hole").check()
    page.get_by_label("Time zone").fill("Asia/Tokyo")
    page.get_by_label("Send me mail").uncheck()
    page.get_by_label("Daily puzzle by mail").select_option("7")
    page.get_by_label("Quiet from").fill("22:30")
    page.get_by_label("What it is for").fill("my bot")
    expect(unsaved).to_have_count(3)
    save(page, "look")
    gwen.forgive("400")
    expect(page.get_by_label("Quiet until")).to_be_focused()
    expect(page.get_by_text("Saved.")).to_have_count(2)
    expect(unsaved).to_have_count(1)

    # Another form's button, and a reload, keep them too.
    with page.expect_event("load"):
        gwen.press("Start my vacation")
    gwen.finds("(Asia/Tokyo)")
    page.reload()
    expect(page.get_by_label("Quiet from")).to_have_value("22:30")
    expect(page.get_by_label("What it is for")).to_have_value("my bot")
    page.get_by_label("Quiet until").fill("07:00")
    save(page, "notices")
    expect(page.locator("#choices").get_by_text("Saved.")).to_be_in_viewport()
    expect(unsaved).to_have_count(0)
    page.get_by_label("Matterhorn").check()
    page.get_by_role("button", name="Discard").tap()
    expect(page.locator("html")).to_have_attribute("data-theme", "classic")

    account.ask("PATCH", "/me", {"email": "gwen@example.org"})
    old.page.get_by_label("Chat: Mail").uncheck()
    old.page.get_by_label("Dark", exact=True).check()
    save(old.page, "notices")
    me, notices = account.ask("GET", "/me"), account.ask("GET", "/me/notifications")
    names = ("email", "time_zone", "shade", "label_holes")
    assert [me[name] for name in names] == ["gwen@example.org", "Asia/Tokyo", "dark", True]
    assert [notices[name] for name in ("mail", "puzzle_hour", "quiet_from")] == [False, 7, "22:30"]
    assert not notices["kinds"]["chat"]["mail"]

    gwen.open("/players/ada")
    page.get_by_text("Block or report").tap()
    page.get_by_label("What happened?").fill("She stalls.")
    for button, text in (("Block", "She stalls."), ("Report", "")):
        with page.expect_event("load"):
            page.get_by_role("button", name=button, exact=True).tap()
        expect(page.get_by_label("What happened?")).to_have_value(text)


def test_links_and_accounts_lead_on_and_long_names_fit(visit, live, trio):
    name = "M" * 30
    host = visit("phone").open("/sign-up")
    page = host.page

    def fits(who):
        assert who.page.evaluate("document.documentElement.scrollWidth") <= 360, who.page.url

    for label, text in (("Username", name), ("Password", PASSWORD), ("Email", LONG_ADDRESS)):
        page.get_by_label(label).first.fill(text)
    page.keyboard.press("Enter")
    for words in ("A link is on its way",) * 3 + ("No link was sent",):
        host.finds(words)
        fits(host)
        if "on its way" in words:
            host.open("/games")
            with page.expect_event("load"):
                host.press("Send it again")
    fits(host.open(link_to(live, LONG_ADDRESS, "verify")))

    host.open("/games/new?open")
    page.get_by_text("Rating, variant and more").tap()
    page.get_by_label("Private", exact=True).check()
    page.get_by_label("Time", exact=True).select_option("3600")
    page.get_by_label("Up to").select_option("3600")
    host.finds("that takes 3 days 18 hours")
    host.press("Start the game")
    host.finds("not listed in the lobby")
    host.forgive("400")
    page.get_by_label("First opponent").select_option("link")
    page.get_by_label("Private", exact=True).uncheck()
    host.press("Start the game")
    link, game = page.locator("#invitation").input_value(), page.url.removeprefix(live.url)
    fits(host)

    trio[1].ask("POST", f"{game}/join")
    friend = visit("phone").open(game)
    friend.finds("kept for a friend")
    fits(friend.open(link))
    friend.press("Join as a guest")
    expect(friend.page.locator("#seats")).to_contain_text("You")

    private = page.request.post(
        "/api/v1/games",
        data={"seats": ["me", "invite", "bot:1"], "private": True},
        headers={
            "X-CSRFToken": next(it["value"] for it in host.context.cookies() if it["name"] == "csrftoken")
        },
    ).json()
    trio[1].ask("POST", private["invitation_url"].removeprefix(live.url))
    friend.open(private["invitation_url"]).finds("This game is full")
    friend.open("/reset/1-dead").finds("Mail me a link")
    friend.open(f"/games/{private['id']}").finds("Sign in to see this game")
    friend.forgive("404")
    friend.forgive("400")
    friend.page.locator("main").get_by_role("link", name="Sign in").tap()
    friend.page.get_by_label("Username or email").fill(LONG_ADDRESS)
    friend.page.get_by_label("Password").fill(PASSWORD)
    friend.page.keyboard.press("Enter")
    expect(friend.page.locator("#seats")).to_contain_text("You")
    fits(friend.open("/games/nonesuch"))
    friend.forgive("404")


def test_a_form_outlives_signing_up_and_out_in_another_tab(visit):
    guest = visit("phone").open("/")
    guest.press("Play the bots")
    guest.sees("Your turn")
    page, other = guest.open("/games/new").page, guest.context.new_page()
    other.goto("/sign-up")
    other.fill("main [name=username]", "two_tabs")
    other.fill("main [name=password]", PASSWORD)
    with other.expect_event("load"):
        other.keyboard.press("Enter")
    guest.press("Start the game")
    expect(page.locator("h1")).to_contain_text("two_tabs")

    guest.open("/games/new")
    page.get_by_label("A message").fill("Tonight?")
    guest.context.clear_cookies(name="sessionid")
    guest.press("Start the game")
    guest.finds("You have been signed out")
    expect(page.get_by_label("A message")).to_have_value("Tonight?")
    guest.press("Start the game")
    expect(page.locator("h1")).to_contain_text("guest-")
    guest.forgive("400")
    guest.forgive("401")

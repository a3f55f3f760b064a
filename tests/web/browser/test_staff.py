import pytest
from playwright.sync_api import expect

from tests.web.browser.visitor import Account, seat

pytestmark = pytest.mark.browser


def test_a_reported_message_leaves_the_open_page_once_it_is_hidden(visit, live, trio):
    moderator, hurt = Account(live, "moderator"), Account(live, "hurt")
    appoint = "from triapon_site.staff.rights import *; appoint(Player.objects.get(username='moderator'))"
    assert live.run("shell", "-c", appoint).returncode == 0
    game = seat([hurt, *trio[1:]])
    trio[1].ask("POST", f"{game}/chat", {"text": "You turnip"})
    reporter, reader = visit("phone", hurt).open(game), visit("phone", hurt).open(game)
    reporter.page.get_by_role("tab", name="Chat").click()
    reporter.page.locator("#chat").get_by_role("link", name="Report").click()
    reporter.page.get_by_role("button", name="Report").click()
    reporter.finds("The staff will look at it")

    desk = visit("phone", moderator).open("/staff")
    desk.page.locator(".entry").last.click()
    expect(reader.page.locator("#chat")).to_contain_text("turnip")
    desk.press("Hide it")
    desk.finds("moderator hid a message by ben")
    expect(reader.page.locator("#chat")).not_to_contain_text("turnip")
    desk.page.evaluate("document.querySelectorAll('main details').forEach(it => it.open = true)")
    desk.audit()

import re

import pytest
from playwright.sync_api import expect

from tests.support.clients import PASSWORD
from tests.support.servers import wait_for
from tests.web.browser.visitor import Account

pytestmark = pytest.mark.browser


def link_to(site, address, kind):
    def look():
        texts = [mail.get_body(["plain"]).get_content() for mail in site.mails() if mail["To"] == address]
        return re.search(rf"/{kind}/\S+", "\n".join(texts))

    return wait_for(look, f"a link to {address}")[0]


def test_the_page_asks_for_the_password_and_the_old_address_undoes_the_change(visit, live):
    account = Account(live, "odile")
    account.ask("PATCH", "/me", {"email": "odile@example.org"})
    account.http.post(live.url + link_to(live, "odile@example.org", "verify"))
    page = visit("desktop", account).open("/settings").page
    password = page.get_by_label("Confirm the new address")
    expect(password).to_be_hidden()
    page.locator("#address-email").fill("moved@example.org")
    page.locator("#notices button").click()
    expect(password).to_be_focused()
    password.fill(PASSWORD)
    page.locator("#notices button").click()

    owner = visit("phone").open(link_to(live, "odile@example.org", "undo-address")).page
    # Its session is about to end, and its stream would then be refused.
    page.close()
    assert account.ask("GET", "/me")["email"] == "moved@example.org"
    owner.get_by_role("button", name="Undo the change").click()
    expect(owner.get_by_role("heading", name="Your address is back")).to_be_visible()
    assert account.http.get("/me").status_code == 401

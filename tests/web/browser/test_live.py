"""Lists and badges follow the site without a reload: through a stream, and without one."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.visitor import Account, seat

pytestmark = pytest.mark.browser

HIDE = """hidden => {
  const state = { hidden, visibilityState: hidden ? "hidden" : "visible" };
  for (const [name, value] of Object.entries(state))
    Object.defineProperty(document, name, { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_STREAMS = """{
  const all = [];
  window.EventSource = class extends EventSource { constructor(url) { super(url); all.push(this); } };
  window.openStreams = () => all.filter((each) => each.readyState === 1).length;
}"""


def has_streams(page, count):
    expect_true = f"() => openStreams() === {count}"
    for _ in range(600):
        if page.evaluate(expect_true):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{page.url} has not {count} streams")


def test_lists_and_badges_follow_one_stream_which_a_hidden_tab_gives_up(visit, live, trio):
    _, ben, cleo = trio
    lia = Account(live, "lia")
    visitor = visit("phone", lia)
    visitor.context.add_init_script(COUNT_STREAMS)
    page = visitor.open("/").page
    visitor.finds("Nobody is waiting for you")
    has_streams(page, 1)
    path = "/games/" + ben.ask("POST", "/games", {"seats": ["ben", "lia", "cleo"]})["id"]
    # Well before the poll that goes on beside a stream.
    expect(page.get_by_role("link", name="Answer the challenge")).to_be_visible(timeout=30_000)
    expect(page.locator("[data-unread]")).to_have_text("1", timeout=30_000)

    visitor.open("/games")
    has_streams(page, 1)
    for account in (lia, cleo):
        account.ask("POST", f"{path}/join")
    expect(page.get_by_role("heading", name="Their turn")).to_be_visible(timeout=30_000)
    page.evaluate(HIDE, True)
    has_streams(page, 0)
    ben.ask("POST", f"{path}/moves", {"move": "a1"})
    page.evaluate(HIDE, False)
    expect(page.get_by_role("heading", name="Your turn")).to_be_visible()
    expect(page.locator("[data-waiting]")).to_have_text("1")

    visitor.open("/lobby")
    has_streams(page, 1)
    listed = "/games/" + ben.ask("POST", "/games", {"seats": ["ben", "open", "open"]})["id"]
    expect(page.locator(f"a[href='{listed}']")).to_be_visible(timeout=30_000)
    ben.ask("POST", f"{listed}/decline")
    expect(page.locator(f"a[href='{listed}']")).to_have_count(0, timeout=30_000)

    # More windows than HTTP/1.1 has connections for.
    tabs = [visitor.context.new_page() for _ in range(3)]
    for tab in tabs:
        tab.goto("/rules")
        has_streams(tab, 1)
    has_streams(page, 0)


def test_without_streams_the_list_polls_and_going_back_shows_the_present(visit, live, trio):
    _, ben, cleo = trio
    max_ = Account(live, "max")
    path = seat([max_, ben, cleo])
    visitor = visit("desktop", max_)
    # As under another WSGI server.
    visitor.context.add_init_script(
        "addEventListener('DOMContentLoaded', () => delete document.body.dataset.streams)"
    )
    page, asked = visitor.open("/games").page, []
    page.on("request", lambda sent: asked.append(sent.resource_type))
    page.locator("a.game").click()
    visitor.play("a1")
    expect(page.locator("[data-waiting]")).to_be_hidden()
    page.go_back()
    expect(page.get_by_role("heading", name="Their turn")).to_be_visible()
    ben.ask("POST", f"{path}/moves", {"move": "e3"})
    cleo.ask("POST", f"{path}/moves", {"move": "i9"})
    expect(page.get_by_role("heading", name="Your turn")).to_be_visible()
    assert "eventsource" not in asked

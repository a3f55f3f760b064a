"""Two taps on a slow network act once."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.clients import PASSWORD
from tests.support.servers import wait_for
from tests.web.browser.visitor import Account, seat

pytestmark = pytest.mark.browser

GAME_PAGE = re.compile(r"/games/\w{8}$")
# Playwright's own click would wait for the next page. The second goes to whatever has those words by then.
TAP_TWICE = """([words, gap]) => {
  const buttons = () => [...document.querySelectorAll("main button")];
  const tap = () => buttons().find((button) => button.innerText.trim() === words)?.click();
  tap();
  setTimeout(tap, gap);
}"""


class Tapper:
    def __init__(self, visitor, path, latency, gap):
        self.page, self.visitor, self.gap, self.posts = visitor.open(path).page, visitor, gap, []
        self.page.on("request", lambda sent: sent.method == "POST" and self.posts.append(sent))
        network = visitor.context.new_cdp_session(self.page)
        network.send("Network.enable")
        slow = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
        network.send("Network.emulateNetworkConditions", slow)

    def tap_twice(self, words):
        self.page.evaluate(TAP_TWICE, [words, self.gap])

    def get(self, path):
        return self.visitor.context.request.get(f"/api/v1{path}").json()

    def lands_at(self, url):
        # `wait_for_url` fails when the second tap cancels the first's navigation.
        expect(self.page).to_have_url(url)

    def lands_in_a_game(self):
        """Its only one, in which it has a seat."""
        self.lands_at(GAME_PAGE)
        (game,) = self.get("/games?player=me")["results"]
        assert self.page.url == game["url"]
        return game


@pytest.mark.slow
def test_a_form_tapped_twice_acts_once(visit, live):
    host, tappers = Account(live, "twices_host"), []

    def at(path, account=None):
        tappers.append(Tapper(visit("phone", account), path, latency=300, gap=100))
        return tappers[-1]

    table = host.ask("POST", "/games", {"seats": ["me", "open", "open"], "private": True})
    friend = at(table["invitation_url"])
    friend.tap_twice("Join as a guest")
    assert [each["status"] for each in friend.lands_in_a_game()["seats"]].count("open") == 1

    def taken():
        return sum(
            bool(each["player"]) for game in host.ask("GET", "/games")["results"] for each in game["seats"]
        )

    before, seeker = taken(), at("/lobby")
    seeker.tap_twice("Find me a game")
    seeker.lands_in_a_game()
    assert taken() == before + 1

    starter = at("/games/new")
    starter.tap_twice("Start the game")
    starter.lands_in_a_game()

    newcomer = at("/sign-up")
    newcomer.page.fill("main [name=username]", "twice")
    newcomer.page.fill("main [name=password]", PASSWORD)
    newcomer.tap_twice("Sign up")
    newcomer.lands_at(f"{live.url}/")
    assert newcomer.get("/me")["username"] == "twice"

    reporter = at("/players/twice", host)
    reporter.page.locator("main details summary").last.click()
    reporter.tap_twice("Report")
    expect(reporter.page.get_by_text("The staff will look at it")).to_have_count(1)
    assert len(host.ask("GET", "/me/export")["reports"]) == 1

    # It was the server that made one of two.
    assert [len(tapper.posts) for tapper in tappers] == [2] * 5


def test_after_the_back_button_a_form_is_meant_anew(visit):
    starter = Tapper(visit("phone"), "/games/new", 0, 0)
    for count in (1, 2):
        starter.visitor.press("Start the game")
        starter.page.wait_for_url(GAME_PAGE)
        assert len(starter.get("/games?player=me")["results"]) == count
        starter.page.go_back()


def test_take_back_undoes_one_round_and_a_lost_answer_repeats_nothing(visit, live):
    ada, ben, cleo = trio = [Account(live, f"tapper{number}") for number in range(3)]
    game = ada.ask("POST", "/games", {"seats": ["me", "bot:1", "bot:1"]})
    path = f"/games/{game['id']}"
    for ply in (3, 6):
        ada.ask("POST", f"{path}/moves", {"move": game["legal_moves"][0]})
        wait_for(lambda ply=ply: ada.ask("GET", path)["ply"] == ply, "the bots")
        game = ada.ask("GET", path)
    # By the second tap, the page can show the game after the first.
    red = Tapper(visit("phone", ada), path, 150, 600)
    red.tap_twice("Take back")
    wait_for(lambda: ada.ask("GET", path)["ply"] > 6, "the takeback")
    red.page.wait_for_timeout(1200)
    assert ada.ask("GET", path)["ply"] == 7

    path = seat(trio)
    talker = visit("desktop", ben).open(path)
    talker.page.route("**/chat", lambda route: (route.fetch(), route.abort()), times=1)
    talker.page.get_by_role("tab", name="Chat").click()
    talker.page.fill("#chat-form [name=text]", "Good luck")
    talker.press("Send")
    talker.finds("No connection")
    talker.forgive("ERR_FAILED")
    with talker.page.expect_response("**/chat") as repeated:
        talker.press("Send")
    assert repeated.value.headers["idempotent-replayed"] == "true"
    assert len(cleo.ask("GET", f"{path}/chat")["results"]) == 1


def test_a_second_tap_answers_no_question_and_falls_through_none(visit, trio):
    path = seat(trio, ("a1", "e3", "i9"))
    page = visit("phone", trio[0]).open(path).page
    # The second tap comes at once, however slow the machine is.
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)

    def tap(target):
        box = target.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    page.get_by_role("button", name="Resign").tap()
    tap(page.locator("#question [value=yes]"))
    expect(page.locator("#question")).to_be_visible()
    page.clock.run_for(1000)
    page.get_by_role("button", name="Go back").tap()
    tap(page.get_by_role("button", name="Offer a draw"))
    expect(page.locator("#question")).to_be_hidden()
    page.clock.run_for(1000)
    tap(page.get_by_role("button", name="Offer a draw"))
    expect(page.locator("#question")).to_be_visible()
    assert trio[0].ask("GET", path)["seats"][0]["status"] == "playing"

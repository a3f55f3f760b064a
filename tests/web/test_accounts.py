import pytest

from games.players import accounts
from games.players.models import Player
from tests.support.clients import PASSWORD
from triapon_site.accounts import links
from triapon_site.web.views.accounts import GUESTS


def signed_in_as(browser):
    return browser.get("/api/v1/me").json().get("username")


def test_signing_up_signs_in_with_what_the_visitor_had_chosen(pages):
    browser = pages()
    browser.cookies["zone"] = "Europe%2FZurich"
    browser.post("/settings", {"theme": "matterhorn", "shade": "dark"})
    assert 'data-theme="matterhorn" data-shade="dark">' in browser.get("/rules").text
    form = {"username": " Eve ", "password": PASSWORD, "email": "eve@example.org", "next": "/lobby"}
    assert browser.post("/sign-up", form)["Location"] == "/lobby"
    me = browser.get("/api/v1/me").json()
    chosen = [me[name] for name in ("username", "time_zone", "theme", "shade", "confirm_moves", "bot")]
    assert chosen == ["Eve", "Europe/Zurich", "matterhorn", "dark", False, False]


def test_a_refused_form_says_why_and_keeps_all_but_the_password(ada, pages):
    response = pages().post("/sign-up", {"username": "ADA", "password": PASSWORD, "email": "a@example.org"})
    assert response.status_code == 400
    assert "The name ADA is taken" in response.text
    assert 'value="a@example.org"' in response.text
    assert PASSWORD not in response.text


def test_signing_in_and_out(ada, pages):
    browser = pages()
    assert browser.get("/inbox")["Location"] == "/sign-in?next=/inbox"
    assert "password is wrong" in browser.post("/sign-in", {"username": "ada", "password": "no"}).text
    browser.post("/sign-in", {"username": "Ada ", "password": PASSWORD})
    assert browser.get("/sign-out").status_code == 405
    assert signed_in_as(browser) == "ada"
    browser.post("/sign-out")
    assert signed_in_as(browser) is None


@pytest.mark.parametrize(
    "elsewhere", ["//example.org", "https://example.org", "/\\example.org", "/a\nb", "x"]
)
def test_signing_in_never_leads_off_the_site(ada, pages, elsewhere):
    form = {"username": "ada", "password": PASSWORD, "next": elsewhere}
    assert pages().post("/sign-in", form)["Location"] == "/"


def test_a_password_is_reset_by_a_mailed_link_that_works_once(ada, pages, worker, mailoutbox):
    browser = pages()
    browser.post("/reset", {"email": "ADA@example.org"})
    worker.sweep("default")
    link = next(word for word in mailoutbox[-1].body.split() if "/reset/" in word)
    assert links.player_to_reset(link.rpartition("/")[2]) == ada.player
    assert browser.get(link).status_code == 200
    assert "too short" in browser.post(link, {"password": "short"}).text
    browser.post(link, {"password": "a longer new password"})
    assert signed_in_as(browser) == "ada"
    dead = pages().get(link)
    assert (dead.status_code, "has been used" in dead.text, 'action="/reset"' in dead.text) == (
        400,
        True,
        True,
    )


def test_signing_in_with_the_address(ada, ben, pages):
    def sign_in(name, password=PASSWORD):
        browser = pages()
        answer = browser.post("/sign-in", {"username": name, "password": password})
        return signed_in_as(browser) or answer.text

    assert sign_in(" Ada@Example.org ") == "ada"
    assert "is wrong" in sign_in("ada@example.org", "not hers")
    assert "is wrong" in sign_in("@")
    Player.objects.filter(username="ben").update(email="ada@example.org", email_verified=False)
    assert "sign in with your username" in sign_in("ada@example.org")
    accounts.set_password(player=ben.player, password="a password of his own")
    assert (sign_in("ada@example.org"), sign_in("ada@example.org", "a password of his own")) == ("ada", "ben")


def test_one_click_makes_one_guest_whose_move_it_is(pages):
    browser = pages()
    for _ in range(2):
        assert "Your turn: place a marble" in browser.post("/games/bots", follow=True).text
    assert Player.objects.get().is_guest


def test_making_guests_is_rate_limited(pages, rate_limits, time_machine):
    time_machine.move_to("2027-01-04T09:00:00Z", tick=False)
    for _ in range(GUESTS.most - 1):
        GUESTS.spend("127.0.0.1")
    assert [pages().post("/games/bots").status_code for _ in range(2)] == [302, 429]
    assert Player.objects.count() == 1

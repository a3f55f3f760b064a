"""Friends and programs on the pages."""

import re

from games.play.models import ChatMessage, Game
from tests.support.clients import Client
from tests.support.games import OPENING, Match


def games_on(response):
    return re.findall(r'class="game[^"]*" href="/games/(\w+)"', response.text)


def players_on(response):
    return re.findall(r'href="/players/(\w+)"', response.text.partition("<main")[2])


def test_a_player_is_found_followed_and_unfollowed(ada, ben, pages):
    browser = pages(ada)
    assert "You follow nobody yet" in browser.get("/friends").text
    assert players_on(browser.get("/friends/players", {"q": " @B"})) == ["ben"]
    assert "at most 100" in browser.get("/friends/players", {"q": "b" * 101}).text
    assert ">Follow<" in browser.get("/players/ben").text
    for _ in range(2):
        assert ">Unfollow<" in browser.post("/players/ben/follow", follow=True).text
    assert players_on(browser.get("/friends/players")) == ["ben"]
    answer = browser.post("/players/ben/follow", {"stop": "yes", "next": "/friends/players"}, follow=True)
    assert ("You no longer follow ben" in answer.text, players_on(answer)) == (True, [])


def test_open_tables_come_first_and_private_games_never(ada, ben, cleo, dan, pages, monkeypatch):
    ada.post("/players/ben/follow", expect=204)
    table, running = Match(ben, "open", "open"), Match(ben, cleo, dan)
    over = [Match(ben, cleo, dan, private=private) for private in (False, True)]
    for match in over:
        match.play(*OPENING)
        for client in (cleo, dan):
            client.post(f"{match.url}/resign")
    Match(ben, cleo, dan, private=True)
    Match(ben, "open", "open", private=True)
    Match(cleo, "open", "open")
    browser = pages(ada)
    assert games_on(browser.get("/friends")) == [table.id, running.id]
    assert games_on(browser.get("/friends?past")) == [over[0].id]
    assert games_on(browser.get("/lobby?following=on")) == [table.id]
    monkeypatch.setattr("triapon_site.web.views.friends.PAGE_SIZE", 1)
    assert games_on(browser.get(browser.get("/friends").context["more"])) == [running.id]


def test_a_friend_is_picked_first_and_gets_the_message(ada, ben, cleo, pages):
    ada.post("/players/cleo/follow", expect=204)
    browser = pages(ada)
    assert re.search(r'<option value="([^"]+)"', browser.get("/games/new").text)[1] == "player:cleo"
    # The form was opened before this.
    ada.delete("/players/cleo/follow", expect=204)
    form = {"kind_1": "player:cleo", "kind_2": "bot:1", "colour": "r", "message": "<b>Tonight?"}
    refused = browser.post("/games/new", form | {"seconds": 1}).context["form"]
    assert (refused["name_1"].value(), refused["message"].value()) == ("cleo", "<b>Tonight?")
    url = browser.post("/games/new", form).url
    offer = pages(cleo).get(url).text.partition("ada challenges you.")[2].partition("Accept")[0]
    assert "&lt;b&gt;Tonight?" in offer
    browser.post("/games/new", form | {"kind_1": "bot:1"})
    assert (Game.objects.count(), ChatMessage.objects.count()) == (2, 1)


def test_programs_have_their_own_tables_and_leaderboard(ada, pages):
    alpha, beta, gamma = (Client.for_new_player(name, is_bot=True) for name in ("alpha", "beta", "gamma"))
    url = pages(alpha).post("/games/new", {"kind_1": "open", "kind_2": "bot:2", "rated": "on"}).url
    assert (games_on(pages(ada).get("/lobby")), games_on(pages(beta).get("/lobby"))) == ([], [url[-8:]])
    assert "This table is for programs" in pages(ada).get(url).text
    assert pages().post(f"{url}/join").url.startswith("/sign-in")
    match = Match(gamma, beta, alpha, rated=True)
    match.play(*OPENING)
    for client in (alpha, beta):
        client.post(f"{match.url}/resign")
    ranking = pages().get("/leaderboard?programs")
    assert (players_on(ranking), "Bot 8: Master" in ranking.text) == (["gamma", "beta", "alpha"], True)
    assert players_on(pages().get("/leaderboard")) == []

"""One tap, no password."""

import re

import pytest
from django.db import connection
from django.test import Client as Browser
from django.test.utils import CaptureQueriesContext

from games.play.models import Game
from games.play.notices import links
from games.play.notices.links import Action
from games.play.notices.perspective import Perspective
from games.players.models import Player
from tests.support.games import APART, Match
from tests.support.mail_reading import link_in
from triapon_site.operations.logs import hide_secrets

ACCEPT, DECLINE = {"answer": "accept"}, {"answer": "decline"}


@pytest.fixture
def browser(worker):
    return Browser(enforce_csrf_checks=True)


def link(match, client, action):
    return f"/act/{links.grant(Perspective.of(match.id, client.player), action).token}"


def test_a_turn_mails_link_moves_once_in_anybodys_browser(begin, post, browser, ada, ben, cleo, dan):
    game = begin(private=True)
    ada.put(f"{game}/note", {"text": "my secret plan"})
    ben.post(f"{game}/chat", {"text": "table talk"}, expect=201)
    post.wait(minutes=1)
    path = link_in(post.one(ada), "Make your move")
    browser.force_login(dan.player)

    with CaptureQueriesContext(connection) as queries:
        page, question = browser.get(path), browser.get(path, {"move": "E3"})
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert 'id="board"' in page.text
    assert "Play e3?" in question.text
    assert not re.search(r"my secret plan|table talk|ada@|\bdan\b|next=", page.text)
    assert (page["Referrer-Policy"], page["Cache-Control"]) == ("no-referrer", "no-store")
    assert "sessionid" not in page.cookies

    refused = browser.post(path, {"move": "e3-e4"})
    assert refused.status_code in (400, 422)
    assert 'id="board"' in refused.text
    assert browser.post(path, ACCEPT).status_code == 400
    assert "You placed on e3." in browser.post(path, {"move": "e3"}).text
    assert browser.get("/api/v1/me").json()["username"] == "dan"

    ben.post(f"{game}/moves", {"move": "a1"}, expect=201)
    cleo.post(f"{game}/moves", {"move": "i9"}, expect=201)
    over = browser.post(path, {"move": "d2"})
    assert over.status_code == 410
    assert "cleo" not in over.text
    assert ada.get(game)["moves"] == ["e3", "a1", "i9"]


def test_a_link_that_is_altered_or_whose_account_has_changed_does_nothing(browser, ada, ben, cleo):
    match = Match(ada, ben, cleo)
    path = link(match, ada, Action.MOVE)
    assert browser.get(path).status_code == 200
    for wrong in (path[:-1], path.replace(".m0.", ".d0."), path.replace(".m0.", ".m3."), "/act/%C3%A9"):
        assert browser.post(wrong, {"move": "e3"}).status_code == 404
    row = Player.objects.filter(pk=ada.player.pk)
    for change in ({"email": "new@example.org"}, {"session_version": 1}, {"is_active": False}):
        row.update(**change)
        assert browser.get(path).status_code == 404
        ada.player.save()
    assert match.state["moves"] == []


def test_logs_keep_no_link_and_no_reply_address():
    line = "at /act/k3Xb9Qw2.1.m0.abcdefghijklmnop /refuse/ab.cd play+g.1.2.0.5.abcdefghijklmnop@example.org"
    assert hide_secrets(line) == "at /act/[hidden] /refuse/[hidden] play+[hidden]@example.org"


def test_a_challenge_is_accepted_or_declined(post, browser, ada, ben, cleo):
    match = Match(ada, ben, cleo, join=False)
    bens, cleos = (link_in(mail, "Accept or decline") for mail in sorted(post.take(), key=lambda m: m["To"]))
    assert "ada challenges you" in browser.get(bens).text
    assert browser.post(bens, {"answer": "perhaps"}).status_code == 400
    assert match.statuses == ["playing", "invited", "invited"]
    assert "You have accepted" in browser.post(bens, ACCEPT).text
    assert browser.post(bens, DECLINE).status_code == 410
    assert match.statuses == ["playing", "playing", "invited"]
    assert "You have declined" in browser.post(cleos, DECLINE).text
    assert match.state["status"] == "aborted"


def test_a_draws_link_ends_with_its_offer_and_answers_no_later_one(browser, ada, ben, cleo):
    match = Match(ada, ben, cleo, position=APART)
    ada.post(f"{match.url}/draw")
    first = link(match, ben, Action.DRAW)
    assert "The game goes on." in browser.post(link(match, cleo, Action.DRAW), DECLINE).text
    ada.post(f"{match.url}/draw")
    assert browser.post(first, ACCEPT).status_code == 410

    bens, cleos = (link(match, each, Action.DRAW) for each in (ben, cleo))
    match.play("a1-b1")
    unseen = browser.post(bens, ACCEPT | {"ply": 0})
    assert unseen.status_code == 409
    assert 'name="ply" value="1"' in unseen.text
    assert "Not everyone has agreed yet." in browser.post(bens, ACCEPT | {"ply": 1}).text
    assert "The game is over." in browser.post(cleos, ACCEPT | {"ply": 1}).text
    assert match.state["status"] == "finished"


def test_a_takebacks_link_ends_with_its_request(browser, ada, ben, cleo):
    match = Match(ada, ben, cleo)
    match.play("e3")
    ada.post(f"{match.url}/takeback")
    first = link(match, ben, Action.TAKEBACK)
    assert browser.post(first, DECLINE).status_code == 200
    ada.post(f"{match.url}/takeback")
    assert browser.post(first, ACCEPT).status_code == 410
    browser.post(link(match, ben, Action.TAKEBACK), ACCEPT)
    assert "The move is taken back." in browser.post(link(match, cleo, Action.TAKEBACK), ACCEPT).text
    assert match.state["turn"] == "r"


def test_a_results_link_asks_for_one_rematch(browser, time, ada, ben, cleo):
    match, forgotten = (Match(ada, ben, cleo, position=APART) for _ in range(2))
    for player in (ada, ben, cleo):
        player.post(f"{match.url}/draw")
        player.post(f"{forgotten.url}/draw")
    adas, bens, cleos = (link(match, each, Action.REMATCH) for each in (ada, ben, cleo))
    assert browser.post(adas, DECLINE).status_code == 409
    assert "You have asked for a rematch" in browser.post(adas, ACCEPT).text
    assert "ada challenges you to a rematch" in browser.get(bens).text
    assert "You have accepted" in browser.post(bens, ACCEPT).text
    browser.post(cleos, DECLINE)
    assert Game.objects.get(pk=match.id).rematch.status == "aborted"
    assert {browser.post(each, ACCEPT).status_code for each in (adas, bens, cleos)} == {410}

    late = link(forgotten, ada, Action.REMATCH)
    assert browser.get(late).status_code == 200
    time.shift(links.REMATCH_LIFE)
    assert browser.get(late).status_code == 410

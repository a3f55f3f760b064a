"""A repeated form, or a request with the same Idempotency-Key, acts once."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.core import serializers
from django.db import connection
from django.test import Client as Browser

import triapon_site
from games.play.lobby import creation
from games.play.models import Game
from games.players.models import Player, Report
from games.service import repeats
from games.service.models import KeptAnswer
from games.service.problems import Unavailable
from tests.support.clients import PASSWORD, Client
from triapon_site.operations import pruning

GAME = {"seats": ["me", "open", "open"]}


def keyed(client, path, body=None, key="k1", method="POST"):
    return client.send(method, path, body, headers={"Idempotency-Key": key})


def opened(path, client=None, browser=None):
    """A browser, and the hidden field of the page that it shows."""
    browser = browser or Browser(enforce_csrf_checks=True)
    if client:
        browser.force_login(client.player)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]
    return browser, {"csrfmiddlewaretoken": token}


def twin(browser):
    """The same browser, as it is before the next answer arrives."""
    other = Browser(enforce_csrf_checks=True)
    other.cookies.load({name: cookie.value for name, cookie in browser.cookies.items()})
    return other


def test_a_key_gets_the_first_answer_for_a_day(ada, ben, time):
    first, second = keyed(ada, "/games", GAME), keyed(ada, "/games/", GAME, key='"k1"')
    assert (second.status_code, second.content, second["Idempotent-Replayed"]) == (201, first.content, "true")
    assert "Idempotent-Replayed" not in first
    assert keyed(ada, "/games", GAME | {"private": True}).json()["code"] == "key_reused"
    assert keyed(ada, "/lobby/find").status_code == 422
    assert keyed(ada, "/games", GAME, key="k" * 256).status_code == 400
    assert Game.objects.count() == 1
    assert keyed(ben, "/games", GAME).json()["seats"][0]["player"] == "ben"
    time.shift(86400)
    assert keyed(ada, "/games", GAME).json()["id"] != first.json()["id"]
    pruning.prune_if_due()
    assert KeptAnswer.objects.count() == 1
    ada.delete("/tokens/current", expect=204)
    assert keyed(ada, "/games", GAME).status_code == 401


def test_strangers_keys_do_not_collide_and_no_secret_is_stored(ada, ben, anyone):
    asked = [{"username": name, "password": PASSWORD} for name in ("ada", "ben", "ada")]
    secrets = [keyed(anyone, "/tokens", body).json()["token"] for body in asked]
    assert secrets[0] == secrets[2] != secrets[1]
    assert keyed(anyone, "/tokens", asked[0] | {"password": "wrong"}).status_code == 401
    stored = serializers.serialize("json", KeptAnswer.objects.all())
    assert KeptAnswer.objects.count() == 2
    assert not any(secret in stored for secret in (*secrets, PASSWORD))


def test_a_request_that_is_to_be_repeated_is_run_again(ada, worker, monkeypatch):
    def fail(**arguments):
        raise Unavailable("away", retry_after=1)

    with monkeypatch.context() as patch:
        patch.setattr(creation, "create_game", fail)
        assert keyed(ada, "/games", GAME).status_code == 503
    assert keyed(ada, "/games", GAME).status_code == 201
    for _ in range(2):
        waiting = keyed(ada, "/hints", {"moves": ["e3"]}, key="k2")
        assert (waiting.status_code, "Idempotent-Replayed" in waiting) == (202, False)


def test_a_request_whose_process_died_is_not_run_again(ada, time, monkeypatch):
    keyed(ada, "/games", GAME)
    KeptAnswer.objects.update(sealed="")
    monkeypatch.setattr(repeats, "WAIT_SECONDS", 0.1)
    waiting = keyed(ada, "/games", GAME)
    assert (waiting.status_code, waiting.json()["code"], waiting["Retry-After"]) == (409, "in_progress", "1")
    time.shift(600)
    assert "was cut off" in keyed(ada, "/games", GAME).json()["detail"]
    assert Game.objects.count() == 1


def test_a_form_acts_once_for_each_showing_of_its_page(ada, ben):
    browser, hidden = opened("/players/ben", ada)
    form = hidden | {"form": "report", "reason": "abuse", "text": "Rude"}
    assert [browser.post("/players/ben", form).status_code for _ in range(2)] == [302, 302]
    assert browser.get("/players/ben").text.count("The staff will look") == Report.objects.count() == 1
    browser.post("/players/ben", form | {"text": "And slow"})
    browser.post("/players/ben", form | opened("/players/ben", browser=browser)[1])
    browser.post("/players/ben", form | {"once": "after the Back button"})
    assert Report.objects.count() == 4


def test_signing_up_twice_signs_in_whichever_answer_arrives(db):
    browser, hidden = opened("/sign-up")
    form, unanswered = hidden | {"username": "eve", "password": PASSWORD}, twin(browser)
    for tapping in (browser, browser, unanswered):
        assert tapping.post("/sign-up", form).status_code == 302
        assert tapping.get("/api/v1/me").json()["username"] == "eve"
    assert unanswered.cookies["sessionid"]["httponly"]
    assert browser.cookies["sessionid"].value not in KeptAnswer.objects.get().sealed
    # Another site can make another browser send the same form.
    other = opened("/sign-up")[0]
    assert other.post("/sign-up", form).status_code == 403
    assert other.get("/api/v1/me").status_code == 401


def test_a_secret_is_shown_again_only_until_signing_out(ada):
    browser, hidden = opened("/settings", ada)
    form = hidden | {"form": "token", "password": PASSWORD}
    first, second = (re.search(r"tri_[\w-]+", browser.post("/settings", form).text)[0] for _ in range(2))
    assert (first, ada.player.tokens.count()) == (second, 2)
    browser.post("/sign-out", hidden)
    assert first not in browser.post("/settings", form).text


@pytest.mark.django_db(transaction=True)
def test_taps_at_the_same_time_make_one_guest(worker):
    link = Client.for_new_player("ada").post("/games", GAME | {"private": True}, expect=201)["invitation_url"]
    browser, hidden = opened(link)
    browsers, together = [twin(browser) for _ in range(4)], threading.Barrier(4)

    def tap(tapping):
        together.wait()
        try:
            return tapping.post(link, hidden).status_code, tapping.get("/api/v1/me").json()["username"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        answers = set(pool.map(tap, browsers))
    assert answers == {(302, Player.objects.get(is_guest=True).username)}
    assert Game.objects.get().seats.filter(status="open").count() == 1


def test_every_posted_form_can_be_told_from_its_repeat():
    root = Path(triapon_site.__file__).parent.parent
    forms = [
        (path.name, form)
        for package in ("games", "puzzles", "triapon_site")
        for path in (root / package).rglob("*.html")
        for form in re.findall(r'<form[^>]*method="post".*?</form>', path.read_text(), re.DOTALL)
    ]
    assert len(forms) > 30
    marks = ("csrf_token", "data-api", "settings/hidden.html")
    assert [name for name, form in forms if not any(mark in form for mark in marks)] == []

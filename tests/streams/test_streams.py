"""Streams through the real web server, in this process."""

import json
import socket
import threading
from contextlib import ExitStack, closing
from datetime import timedelta

import pytest
from django.db import connections
from django.db.models import F
from django.test import Client as Browser
from django.utils import timezone

from games.notifications.models import Notice
from games.play.models import Game
from games.players.models import Player, Token
from games.service import changes, queueing
from tests.support.games import Match
from tests.support.servers import wait_for
from tests.support.streams import Listener
from triapon_site.front import server, tail
from triapon_site.front.pool import Pool
from triapon_site.front.router import Router
from triapon_site.front.screening import django_application
from triapon_site.streams import hub

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def front(monkeypatch):
    monkeypatch.setattr(queueing, "publish", lambda *task: None)
    monkeypatch.setattr(hub, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(hub, "POLL_SECONDS_WITH_REDIS", 0.05)
    monkeypatch.setattr(hub, "SLOWEST_POLL_SECONDS", 0.05)
    pool = Pool(django_application(), 1)
    running = server.make_server(Router(pool))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        running.port = listener.getsockname()[1]
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield running
        running.should_exit = True
        thread.join()
    pool.run(connections.close_all)
    assert not any((hub.hub._tails, hub.hub._by_topic, hub.hub._held))


@pytest.fixture
def listen(front):
    with ExitStack() as streams:

        def open_stream(path, client=None, **headers):
            return streams.enter_context(
                closing(Listener(front.port, path, client and client.token, **headers))
            )

        yield open_stream


def cookie_of(client):
    browser = Browser()
    browser.force_login(client.player)
    return browser, f"sessionid={browser.cookies['sessionid'].value}"


def test_a_game_is_followed_to_its_end_and_its_chat_stays_at_the_table(listen, ada, ben, cleo, dan):
    match = Match(ada, ben, cleo)
    ada.post(f"{match.url}/chat", {"text": "Before"}, expect=201)
    cleo.post("/players/ada/block", expect=204)
    own, table = listen("/events", ben), listen(f"{match.url}/events", Cookie=cookie_of(ben)[1])
    deaf = [listen(f"{match.url}/events", each) for each in (None, dan, cleo)]
    assert own.response.getheader("Content-Type") == "text/event-stream"
    assert own.response.getheader("X-Accel-Buffering") == "no"
    for stream in (own, table, *deaf):
        assert stream.until("game", id=match.id)["ply"] == 0
    ada.post(f"{match.url}/chat", {"text": "Good\n\nluck"}, expect=201)
    game = match.play("a1")
    for stream in (own, table, *deaf):
        event = stream.until("game", ply=1)
        assert (event["turn"], event["position"], event["new_moves"]) == ("y", game["position"], ["a1"])
        said = [(data["game"], data["text"]) for name, data in stream.seen if name == "chat"]
        assert said == ([] if stream in deaf else [(match.id, "Good\n\nluck")])
    ada.post(f"{match.url}/resign")
    for stream in (own, table, *deaf):
        assert stream.until("game", status="aborted")["new_moves"] == []
    cleo.post(f"{match.url}/chat", {"text": "Pity"}, expect=201)
    assert own.until("chat")["text"] == table.until("chat")["text"] == "Pity"


def test_ones_own_stream_finds_new_games_notices_and_badges(listen, ada, ben, cleo):
    Notice.objects.create(player=ben.player, kind="gone", title="Old", in_inbox=True)
    own = listen("/events?names=game,chat,notice,badges", ben)
    assert own.until("badges") == {"waiting": [], "unread": 1}
    Match(ada, cleo, "bot:1")
    match = Match(ben, "bot:1", "bot:1")
    assert own.until("game")["id"] == match.id
    assert own.until("badges")["waiting"] == [match.id]
    ben.post(f"{match.url}/chat", {"text": "Anybody?"}, expect=201)
    assert own.until("chat")["text"] == "Anybody?"
    # Notices reach the inbox in any order.
    late = Notice.objects.create(player=ben.player, kind="gone", title="Late")
    Notice.objects.create(player=ben.player, kind="gone", title="Early", in_inbox=True)
    assert own.until("notice")["title"] == "Early"
    Notice.objects.filter(pk=late.pk).update(in_inbox=True)
    assert own.until("notice")["title"] == "Late"
    assert own.until("badges", unread=3) == ben.get("/events/badges")
    ben.send("POST", "/me/inbox/read", {})
    own.until("badges", unread=0)


def test_the_lobby_tells_of_games_that_come_and_go_and_of_no_private_one(listen, ada, ben):
    first = Match(ada, "open", "bot:1")
    lobby = listen("/lobby/events")
    opening = lobby.until("game")
    assert (opening["id"], opening["in_lobby"], opening["invitation_url"]) == (first.id, True, None)
    Match(ada, ben, "bot:1", private=True)
    second = Match(ada, "open", "open")
    assert lobby.until("game")["id"] == second.id
    ben.post(f"{first.url}/join")
    last = lobby.until("game")
    assert (last["id"], last["status"], last["in_lobby"]) == (first.id, "active", False)


def test_a_change_is_announced_and_one_that_is_not_is_polled_for(listen, ada, ben, cleo):
    match = Match(ada, ben, cleo)
    stream = listen(f"{match.url}/events")
    version = stream.until("game")["version"]
    Game.objects.update(version=F("version") + 1)
    stream.until("game", version=version + 1)
    heard = []
    changes.listen(heard.extend)

    def has_announced_a_chat():
        ada.post(f"{match.url}/chat", {"text": "Hello"}, expect=201)
        return heard

    # Through Redis, the listener needs a moment to subscribe.
    wait_for(has_announced_a_chat, "an announcement")
    (followed,) = hub.hub._following
    assert set(followed.topics()) < set(heard)
    match.play("a1")
    stream.until("game", ply=1)


def test_a_stream_ends_with_its_authority(listen, ada, ben, cleo, dan):
    match = Match(ada, ben, cleo)
    (leaving, left), (_, changed), (_, kept) = cookie_of(ada), cookie_of(dan), cookie_of(ada)
    path = f"{match.url}/events?opening=false"
    ending = [listen(path, each) for each in (ada, ben, cleo)]
    ending += [listen(path, Cookie=cookie) for cookie in (left, changed)]
    staying = listen(path, Cookie=kept)
    Token.objects.filter(player=ada.player).delete()
    Token.objects.filter(player=ben.player).update(expires_at=timezone.now() - timedelta(seconds=1))
    Player.objects.filter(username="cleo").update(is_active=False)
    leaving.logout()
    dan.player.set_password("another one altogether")
    dan.player.save()
    assert [stream.rest() for stream in ending] == [[]] * 5
    Game.objects.update(version=F("version") + 1)
    staying.until("game")


def test_a_private_games_stream_ends_with_the_seat(listen, ada, ben):
    match = Match(ada, "invite", "invite", private=True)
    assert listen(f"{match.url}/events", ben).response.status == 404
    ben.post(f"/invitations/{match.state['invitation_url'].rpartition('/')[2]}")
    stream = listen(f"{match.url}/events?opening=false", ben)
    ben.post(f"{match.url}/decline")
    assert stream.rest() == []


def test_streams_are_limited_hold_no_thread_keep_alive_and_end_with_the_server(
    front, listen, ada, ben, rate_limits, monkeypatch
):
    monkeypatch.setattr(tail, "KEEP_ALIVE_SECONDS", 0.05)
    for name, most in {"MOST_FOR_A_PLAYER": 2, "MOST_FOR_AN_ADDRESS": 4}.items():
        monkeypatch.setattr(hub, name, most)

    def refusal(stream):
        assert stream.response.getheader("Retry-After") == "30"
        return stream.response.status, json.load(stream.response)["detail"]

    first, second = listen("/events", ada), listen("/lobby/events", ada)
    threads = set(threading.enumerate())
    assert refusal(listen("/events", ada)) == (429, "you have too many streams open: the most is 2")
    assert [listen("/lobby/events", each).response.status for each in (ben, None)] == [200, 200]
    assert "from this address" in refusal(listen("/lobby/events"))[1]
    assert set(threading.enumerate()) <= threads
    first.close()
    wait_for(lambda: listen("/events", ada).response.status == 200, "the place to be free")
    monkeypatch.setattr(hub, "MOST", 4)
    assert refusal(listen("/events", ben))[0] == 503
    assert [second.block(), second.block()] == ["retry: 3000", ": keep-alive"]
    front.should_exit = True
    # A stream that is cut off raises IncompleteRead.
    assert b"event" not in second.response.read()

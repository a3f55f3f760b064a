"""Requests that make or fill a game at the same moment, each in its own thread and connection."""

from concurrent.futures import ThreadPoolExecutor, wait
from threading import Barrier, Event

import pytest
from django.db import connection

from games.play.chat import chat_messages, notes
from games.play.lobby import creation, seating
from games.play.lobby.options import Options
from games.play.models import ChatMessage, Game, Note, Seat
from games.players.models import Player
from games.service.problems import Unauthenticated
from tests.support.clients import Client
from tests.support.games import Match
from tests.support.site import PASSWORD

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("worker")]


def send(client, *request):
    try:
        return client.send(*request).status_code
    finally:
        connection.close()


def find_at_once(clients):
    barrier = Barrier(len(clients))

    def find(client):
        barrier.wait(60)
        return send(client, "POST", "/lobby/find")

    with ThreadPoolExecutor(len(clients)) as pool:
        return sorted(pool.map(find, clients))


def test_one_player_who_asks_three_times_at_once_opens_one_game(ada):
    assert find_at_once([Client(ada.player) for _ in range(3)]) == [200, 200, 201]
    assert Game.objects.count() == 1


@pytest.mark.parametrize("tables", [1, 3])
def test_players_who_ask_at_once_fill_their_tables(tables):
    clients = [Client.for_new_player(f"p{number}") for number in range(3 * tables)]
    assert find_at_once(clients) == [200] * 2 * tables + [201] * tables
    assert [game.status for game in Game.objects.all()] == ["active"] * tables


@pytest.mark.parametrize("meanwhile", ["delete", "block"])
@pytest.mark.parametrize("way", ["create", "be named", "join", "find", "rematch"])
def test_a_game_in_the_making_does_not_escape(ada, ben, worker, monkeypatch, way, meanwhile):
    """The request is held after all its checks, until the other has ended or plainly waits for it."""
    over, table = Match(ben, ada, "open", join=False), Match(ben, "open", "open")
    ben.post(f"{over.url}/decline")
    making = {
        "create": (ada, "POST", "/games", {"seats": ["me", "ben", "open"]}),
        "be named": (ben, "POST", "/games", {"seats": ["me", "ada", "open"]}),
        "join": (ada, "POST", f"{table.url}/join"),
        "find": (ada, "POST", "/lobby/find"),
        "rematch": (ben, "POST", f"{over.url}/rematch"),
    }[way]
    other = {"delete": ("DELETE", "/me", {"password": PASSWORD}), "block": ("POST", "/players/ben/block")}
    second, checked, go_on = Client(ada.player), Event(), Event()
    monkeypatch.setattr(seating, "require_room", lambda player: (checked.set(), go_on.wait(60)))
    with ThreadPoolExecutor(2) as pool:
        made = pool.submit(send, *making)
        assert checked.wait(60)
        ended = pool.submit(send, second, *other[meanwhile])
        wait([ended], 0.3)
        go_on.set()
        assert (made.result() in (200, 201), ended.result()) == (True, 204)
    worker.run()
    assert not Seat.objects.filter(player=ada.player, game__status__in=Game.UNFINISHED).exists()


def test_a_request_that_signed_in_before_the_account_closed_stores_nothing(ada, ben):
    table, running = Match(ben, "open", "open"), Match(ada, ben, "bot:1")
    Player.objects.filter(pk=ada.player.pk).update(is_active=False)
    for late in (
        lambda: creation.create_game(creator=ada.player, seats=["me", "open", "open"], options=Options()),
        lambda: seating.join(game_id=table.id, player=ada.player),
        lambda: chat_messages.say(game_id=running.id, player=ada.player, text="late"),
        lambda: notes.save_note(game_id=running.id, player=ada.player, text="late"),
    ):
        with pytest.raises(Unauthenticated):
            late()
    assert (Game.objects.count(), ChatMessage.objects.count(), Note.objects.count()) == (2, 0, 0)


def test_no_game_starts_with_a_closed_account_that_has_not_yet_left_it(ada, ben, time):
    table = Match(ada, "open", "open", bot_after=60)
    Player.objects.filter(pk=ada.player.pk).update(is_active=False)
    ben.post(f"{table.url}/join", expect=409)
    ben.post("/lobby/find", expect=201)
    time.shift(61)
    seating.fill_with_bots(table.id)
    assert ben.get(table.url)["status"] == "aborted"

import json
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest
from django.apps import apps
from django.db import OperationalError, connection
from django.test import Client as Browser
from django.test.utils import CaptureQueriesContext

import games.players.user_data
from games.notifications import inbox, outbox
from games.notifications.models import Notice
from games.play import user_data as play_data
from games.play.game import leaving, moves
from games.play.models import ChatMessage, Game, Note
from games.play.problems import NotYourTurn
from games.players import accounts
from games.players.models import Erasure, Player
from games.service import sweep
from games.service.problems import Unauthenticated
from tests.support.clients import PASSWORD, Client
from tests.support.games import OPENING, Match
from triapon_site.accounts import deletion, services, user_data

# Her name is also in each of her addresses.
NAME, SAID = "zenobia", "a word in confidence"


@pytest.fixture
def zenobia(db):
    return Client.for_new_player(NAME)


def tables_with(*words):
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            found |= {(table, str(row)) for row in cursor.fetchall() if any(w in str(row) for w in words)}
    return found


def delete(client):
    client.delete("/me", {"password": PASSWORD}, expect=204)


def leave_traces(zenobia, ben, cleo, worker):
    """Each way in which a name, an address or a text gets into somebody else's rows."""
    running = Match(zenobia, ben, cleo)
    running.play(*OPENING)
    for path, body in (("draw", None), ("takeback", None), ("chat", {"text": SAID})):
        (cleo if path == "takeback" else zenobia).send("POST", f"{running.url}/{path}", body)
        worker.sweep()
    zenobia.put(f"{running.url}/note", {"text": SAID})
    with pytest.raises(NotYourTurn) as refusal:
        moves.submit_move(game_id=running.id, player=ben.player, text="b1")
    data = {"reason": refusal.value.detail, "answers": ""}
    outbox.post([Notice(player=ben.player, kind="move_refused", topic=running.id, data=data)])
    running.play("b1")
    running.creator = ben
    Match(zenobia, ben, cleo, join=False)
    shuffled = Match(zenobia, ben, cleo, join=False, random_seats=True)
    visited = Match(ben, cleo, "open", join=False)
    zenobia.post(f"{visited.url}/join")
    zenobia.post(f"{visited.url}/chat", {"text": SAID}, expect=201)
    worker.sweep()
    for client in (ben, cleo):
        client.post(f"{shuffled.url}/join")
    zenobia.post(f"{visited.url}/decline")
    zenobia.post(f"{Match(ben, zenobia, cleo, join=False).url}/decline")
    zenobia.post(f"{Match(zenobia, ben, cleo).url}/resign")
    zenobia.post("/reports", {"player": "ben", "text": SAID}, expect=201)
    report = ben.post("/reports", {"player": NAME}, expect=201)
    admin = Browser()
    admin.force_login(Client.for_new_player("root", is_staff=True, is_superuser=True).player)
    edits = {
        f"player/{zenobia.player.pk}": {
            "username": NAME,
            "email": zenobia.player.email,
            "email_verified": 1,
            "is_active": 1,
        },
        f"report/{report['id']}": {"status": "dismissed"},
    }
    for path, form in edits.items():
        assert admin.post(f"/admin/players/{path}/change/", form).status_code == 302
    zenobia.patch("/me", {"email": f"{NAME}@example.net"})
    worker.sweep()
    # As version 0.1.0 stored them.
    for notice in Notice.objects.filter(data__colour="r", topic=running.id):
        notice.data["by"] = notice.title = notice.text = NAME
        notice.save()
    # These two are still on their way.
    Match(zenobia, ben, cleo, join=False)
    zenobia.post(f"{Match(ben, zenobia, cleo, join=False).url}/decline")
    assert {"notifications_notice", "django_admin_log"} <= {table for table, _ in tables_with(NAME)}
    return running


def test_no_table_and_no_new_mail_holds_the_name_address_or_text(
    zenobia, ben, cleo, worker, mailoutbox, time
):
    running = leave_traces(zenobia, ben, cleo, worker)
    mailoutbox.clear()
    delete(zenobia)
    assert not tables_with(NAME, SAID)
    assert running.statuses[0] == "resigned"
    for _ in range(2):
        time.shift(600)
        worker.sweep()
    assert not tables_with(NAME, SAID)
    assert mailoutbox
    assert not [mail for mail in mailoutbox if NAME in mail.subject + mail.body or SAID in mail.body]
    assert f"deleted-{zenobia.player.pk} declined the challenge." in str(cleo.every("/me/inbox"))
    assert not Erasure.objects.exists()


def test_an_upgrade_finishes_earlier_deletions(zenobia, ben, cleo, worker):
    running = leave_traces(zenobia, ben, cleo, worker)
    # What they left at worst: others' notices, a game made meanwhile, and an address written back.
    games.players.user_data.erase(zenobia.player)
    play_data.erase(zenobia.player)
    Player.objects.filter(pk=zenobia.player.pk).update(email=f"{NAME}@example.net")
    Player.objects.filter(username="root").update(is_active=False)
    import_module("games.players.migrations.0003_erase_deleted_accounts_again").erase_again(apps, None)
    worker.sweep()
    assert not tables_with(NAME, SAID)
    assert running.statuses[0] == "resigned"
    assert Player.objects.filter(username="root").exists()


@pytest.mark.parametrize("name", ["Red", "game", "and", "cle"])
def test_a_name_that_is_also_a_word_spoils_no_sentence(ben, cleo, worker, name):
    leaver = Client.for_new_player(name)
    match = Match(leaver, ben, cleo)
    match.play(OPENING[0])
    worker.sweep()
    turn = ben.player.notices.filter(kind="turn")
    turn.update(title=f"Your turn: game with {name} and cleo", text=f"{name} (Red) placed on a1.")
    delete(leaver)
    assert list(turn.values_list("title", "text")) == [("", "")]
    (turn,) = inbox.render(turn.all())
    nameless = f"deleted-{leaver.player.pk}"
    assert turn.title == f"Your turn: game with {nameless} and cleo"
    assert turn.text.startswith(f"{nameless} (Red) placed on a1.")


@pytest.mark.parametrize(
    "write",
    [
        lambda player: services.change_settings(player=player, changes={"email": f"{NAME}@example.net"}),
        lambda player: services.change_settings(player=player, changes={"time_zone": "Europe/Zurich"}),
        lambda player: accounts.set_password(player=player, password="ten other marbles"),
        lambda player: services.sign_up(username=NAME, password=PASSWORD, address="", guest=player),
    ],
)
def test_a_change_in_flight_writes_nothing_back(db, write):
    guest = Client(accounts.create_guest())
    guest.delete("/me", expect=204)
    before = list(Player.objects.values())
    with pytest.raises(Unauthenticated):
        write(guest.player)
    assert list(Player.objects.values()) == before


@pytest.mark.django_db(transaction=True)
def test_requests_at_the_moment_of_deletion_leave_nothing(zenobia, ben, cleo, worker):
    match = Match(ben, zenobia, cleo)
    requests = [
        (zenobia, "PATCH", "/me", {"email": f"{NAME}@example.net"}),
        (zenobia, "POST", "/games", {"seats": ["me", "ben", "cleo"]}),
        (ben, "POST", "/games", {"seats": ["me", NAME, "cleo"]}),
        (zenobia, "DELETE", "/me", {"password": PASSWORD}),
        (zenobia, "POST", f"{match.url}/chat", {"text": SAID}),
        (zenobia, "PUT", f"{match.url}/note", {"text": SAID}),
        (cleo, "POST", "/games", {"seats": ["me", NAME, "ben"]}),
    ]

    def send(client, *request):
        try:
            return client.send(*request).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        statuses = list(pool.map(send, *zip(*requests, strict=True)))
    assert (statuses[3], max(statuses) < 500) == (204, True)
    assert not tables_with(NAME, SAID)
    assert not play_data.seats_to_leave(zenobia.player)


def test_the_sweep_erases_whatever_else_was_in_flight(zenobia, ben, cleo, worker, time):
    match, late = Match(zenobia, ben, cleo), Match(ben, cleo, "open")
    delete(zenobia)
    worker.sweep()
    time.shift(30)
    Note.objects.create(game_id=match.id, player=zenobia.player, text=SAID)
    ChatMessage.objects.create(game_id=match.id, author=zenobia.player, text=SAID, ply=0)
    zenobia.player.tokens.create(name=NAME, digest="0")
    Game.objects.get(pk=late.id).seats.filter(index=2).update(player=zenobia.player, status="playing")
    worker.sweep()
    assert not tables_with(NAME, SAID)
    assert late.statuses[2] == "open"


def test_with_many_games_the_request_only_closes_the_account(zenobia, ben, cleo, worker, monkeypatch):
    monkeypatch.setattr(deletion, "GAMES_A_ROUND", 2)
    matches = [Match(ben, zenobia, cleo) for _ in range(5)]
    worker.sweep()
    with CaptureQueriesContext(connection) as queries:
        delete(zenobia)
    assert not [query for query in queries if 'UPDATE "play_' in query["sql"]]
    zenobia.get("/me", expect=401)
    worker.lose_everything()
    worker.sweep()
    assert {match.state["status"] for match in matches} == {"aborted"}
    assert not tables_with(NAME)


@pytest.mark.parametrize("fault", [OperationalError, RuntimeError])
def test_a_game_that_cannot_be_left_is_tried_again(zenobia, ben, cleo, worker, time, monkeypatch, fault):
    def fail(**arguments):
        raise fault

    match = Match(ben, zenobia, cleo)
    with monkeypatch.context() as broken:
        broken.setattr(leaving, "resign", fail)
        delete(zenobia)
    assert match.state["status"] == "active"
    time.shift(deletion.LEASE)
    worker.sweep()
    assert match.state["status"] == "aborted"


def test_a_long_download_is_streamed_and_says_the_same(ada, ben, cleo, time, monkeypatch):
    for _ in range(5):
        Match(ada, ben, cleo).play("e3")
    whole = ada.send("GET", "/me/export")
    monkeypatch.setattr(user_data, "MOST_GAMES_UNSTREAMED", 4)
    monkeypatch.setattr(sweep, "BATCH", 2)
    with CaptureQueriesContext(connection) as queries:
        streamed = ada.send("GET", "/me/export")
    assert not [query for query in queries if "play_game" in query["sql"]]
    assert b"".join(streamed.streaming_content) == whole.content
    assert all(streamed[name] == whole[name] for name in ("Content-Type", "Content-Disposition"))
    assert len(json.loads(whole.content)["games"]) == 5

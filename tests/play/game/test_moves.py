from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.engine import NAMES
from games.play.game import locked_game
from games.play.models import Move
from games.service import queueing
from games.service.breaker import Breaker
from tests.support.clients import Client
from tests.support.games import APART, BACK, OPENING, ROUND, Match, position
from tests.support.vectors import vectors


def test_a_move_is_read_leniently_and_passes_the_turn(ada, ben, cleo, told):
    game = ada.post(f"{Match(ada, ben, cleo).url}/moves", {"move": " E3 "}, expect=201)
    assert game["position"] == "./../.../..../..r../....../......./......../......... y 8,9,9 0 standard"
    assert (game["ply"], game["turn"], game["moves"], len(game["legal_moves"])) == (1, "y", ["e3"], 44)
    assert told[-1] == ("ben", "turn")


@pytest.mark.parametrize(
    ("who", "body", "status", "code"),
    [
        ("ben", {"move": "e3"}, 400, "illegal_move"),
        ("ben", {"move": "z9"}, 400, "malformed_move"),
        ("ben", {"move": "resign:r"}, 400, "malformed_move"),
        ("ben", {}, 400, "invalid"),
        ("ben", {"move": "a1", "ply": 0}, 409, "stale_ply"),
        ("ben", {"move": "e3", "ply": 0}, 409, "stale_ply"),
        ("ben", {"move": "a1", "ply": 5}, 409, "stale_ply"),
        ("ada", {"move": "a1", "ply": 0}, 409, "stale_ply"),
        ("cleo", {"move": "a1"}, 409, "not_your_turn"),
        ("dan", {"move": "a1"}, 403, "forbidden"),
        ("anyone", {"move": "a1"}, 401, "unauthenticated"),
    ],
)
def test_a_refused_move_changes_nothing(request, ada, ben, cleo, who, body, status, code):
    match = Match(ada, ben, cleo)
    before = match.play("e3")
    assert request.getfixturevalue(who).post(f"{match.url}/moves", body, expect=status)["code"] == code
    assert match.state == before


def test_nobody_moves_before_everyone_has_joined(ada):
    problem = ada.post(f"{Match(ada, 'open', 'open').url}/moves", {"move": "a1"}, expect=409)
    assert problem["code"] == "game_not_active"


def test_a_repeat_answers_200_even_after_the_game_has_ended(ada, ben):
    match = Match(ada, "bot:1", ben, position=position("a1 d3 e1 e2", "", "g6 h8 i8"))
    ended = match.play("d3-e3xg6")
    assert ada.post(f"{match.url}/moves", {"move": "D3E3×G6", "ply": 0}) == ended
    assert (
        ada.post(f"{match.url}/moves", {"move": "d3-e3xh8", "ply": 0}, expect=409)["code"]
        == "game_not_active"
    )


def test_the_server_plays_a_forced_pass(ada, ben, cleo):
    stuck = "r/rr/yrb/.yy./...../....../......./......../b.......b b 0,0,0 0 standard"
    game = Match(ada, ben, cleo, position=stuck).play("i1-i2")
    assert (game["moves"], game["turn"]) == (["i1-i2", "pass"], "y")


def test_repetition_draws_the_game(ada, ben, cleo):
    game = Match(ada, ben, cleo, position=APART).play(*(ROUND + BACK) * 2)
    assert game["result"] == {"reason": "repetition", "ranks": {"r": 1, "y": 1, "b": 1}, "decided_by": None}
    assert (game["legal_moves"], game["deadline"]) == ([], None)


def _shortest_of_each_kind():
    games = sorted(vectors("games"), key=lambda game: -len(game["moves"]))
    return list({(game["variant"], game["reason"]): game for game in games}.values())


@pytest.mark.parametrize(
    "case", _shortest_of_each_kind(), ids=lambda case: f"{case['variant']} {case['reason']}"
)
def test_a_whole_game_ends_as_the_vectors_say(ada, ben, cleo, told, case):
    match = Match(ada, ben, cleo, variant=case["variant"])
    game = match.play(*(move for move in case["moves"] if move != "pass"))
    assert (game["status"], game["moves"], game["position"]) == ("finished", case["moves"], case["position"])
    assert game["result"] == {"reason": case["reason"], "ranks": case["ranks"], "decided_by": None}
    assert told[-3:] == [("ada", "finished"), ("ben", "finished"), ("cleo", "finished")]
    assert list(Move.objects.order_by("ply").values_list("text", flat=True)) == case["moves"]


def test_a_move_whose_notices_cannot_be_written_is_not_played(ada, ben, cleo, monkeypatch):
    match = Match(ada, ben, cleo)
    monkeypatch.setattr(locked_game, "announce", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        match.play("e3")
    assert (match.state["moves"], Move.objects.count()) == ([], 0)


@pytest.mark.django_db(transaction=True)
def test_a_move_stands_when_the_broker_is_down(ada, monkeypatch):
    def refuse(*arguments, **options):
        refusals.append(arguments)
        raise ConnectionError

    refusals = []
    monkeypatch.setattr("celery.Task.apply_async", refuse)
    monkeypatch.setattr(queueing, "_breaker", Breaker("the broker"))
    assert Match(ada, "bot:1", "bot:1").play("e3")["moves"] == ["e3"]
    assert refusals


def statuses_at_once(clients, path, bodies):
    barrier = Barrier(len(clients))

    def submit(client, body):
        barrier.wait()
        try:
            return client.send("POST", path, body).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(clients)) as pool:
        return list(pool.map(submit, clients, bodies))


@pytest.mark.django_db(transaction=True)
def test_whoever_waited_for_the_lock_sees_the_seats_as_they_are_now(ada):
    match, clients = Match(ada, "open", "open"), [Client.for_new_player(f"p{n}") for n in range(10)]
    statuses = statuses_at_once(clients, f"{match.url}/join", [None] * 10)
    assert sorted(statuses) == [200] * 2 + [409] * 8
    admitted = {client.name for client, status in zip(clients, statuses, strict=True) if status == 200}
    assert {seat["player"] for seat in match.state["seats"]} == {"ada", *admitted}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("ply", [0, None])
def test_of_twenty_simultaneous_submissions_exactly_one_is_played(ada, ben, cleo, ply):
    match, clients = Match(ada, ben, cleo), [Client(ada.player) for _ in range(20)]
    statuses = statuses_at_once(clients, f"{match.url}/moves", [{"move": hole, "ply": ply} for hole in NAMES])
    assert sorted(statuses) == [201] + [409] * 19
    assert match.state["moves"] == [NAMES[statuses.index(201)]]


def test_polling_with_an_etag_is_one_query_until_something_changes(
    ada, ben, cleo, anyone, django_assert_num_queries
):
    match = Match(ada, ben, cleo)
    etag = anyone.send("GET", match.url)["ETag"]
    with django_assert_num_queries(1):
        assert anyone.send("GET", match.url, HTTP_IF_NONE_MATCH=f"W/{etag}").status_code == 304
    assert anyone.send("GET", f"{match.url}?legal_moves=false", HTTP_IF_NONE_MATCH=etag).status_code == 200
    changes = (
        lambda: match.play(*OPENING),
        lambda: ben.post(f"{match.url}/draw"),
        lambda: ada.post("/me/vacation"),
        lambda: ben.post(f"{match.url}/chat", {"text": "hi"}, expect=201),
    )
    for change in changes:
        change()
        response = anyone.send("GET", match.url, HTTP_IF_NONE_MATCH=etag)
        assert response.status_code == 200
        etag = response["ETag"]


def test_legal_moves_can_be_left_out(ada):
    assert "legal_moves" not in ada.get(f"{Match(ada, 'bot:1', 'bot:1').url}?legal_moves=false")

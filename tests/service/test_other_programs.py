"""Requests from other origins, and fields that a route does not know."""

import pytest

from games.play.models import Game
from tests.support.games import Match

ELSEWHERE = {"Origin": "https://elsewhere.example"}
STRICT = {"Prefer": 'respond-async, Handling="strict"'}
GAME = {"seats": ["me", "open", "open"]}


def test_any_origin_may_call_the_api_but_not_with_cookies(ada, anyone):
    asked = ELSEWHERE | {"Access-Control-Request-Method": "POST"}
    preflight = anyone.send("OPTIONS", "/games", headers=asked)
    allowed = set(preflight["Access-Control-Allow-Headers"].split(", "))
    assert allowed >= {"authorization", "content-type", "idempotency-key", "prefer", "if-none-match"}
    assert "x-csrftoken" not in allowed
    answers = [
        preflight,
        ada.send("POST", "/games", GAME, headers=ELSEWHERE),
        anyone.send("GET", "/me", headers=ELSEWHERE),
        anyone.send("GET", "/games?player=%00", headers=ELSEWHERE),
    ]
    assert [answer.status_code for answer in answers] == [200, 201, 401, 400]
    for answer in answers:
        assert answer["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in answer
        assert "Triapon-Ignored" in answer["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Origin" not in anyone.http.get("/rules", headers=ELSEWHERE)


def test_unknown_fields_are_named_or_refused(ada):
    body = GAME | {"privat": True, "clock": {"seconds": 86400, "incr": 1}, "a,\r\nü": 1}
    refused = ada.send("POST", "/games", body, headers=STRICT)
    assert (refused.status_code, refused["Preference-Applied"]) == (400, "handling=strict")
    assert list(refused.json()["errors"]) == ["privat", "clock.incr", "a,\r\nü"]
    assert not Game.objects.exists()
    made = ada.send("POST", "/games", body)
    assert (made.status_code, made["Triapon-Ignored"]) == (201, "privat, clock.incr, a%2C%0D%0A%C3%BC")
    assert ada.send("POST", "/games", GAME, headers=STRICT).status_code == 201
    assert "Triapon-Ignored" not in ada.send("POST", "/games", GAME)
    flood = ada.send("POST", "/positions", {f"{number}{'x' * 200}": 1 for number in range(1000)})
    assert len(flood["Triapon-Ignored"]) < 1300


@pytest.mark.parametrize(
    ("method", "path", "body", "ignored"),
    [
        ("POST", "{game}/resign", {"sure": False}, "sure"),
        ("DELETE", "{game}/plan", {"ply": 0}, "ply"),
        ("POST", "{game}/draw", {"intnet": "ask"}, "intnet"),
        ("PUT", "{game}/plan", {"conditions": [{"if": [], "then": "e3", "nxt": []}]}, "conditions.0.nxt"),
        ("PATCH", "/me", {"username": "eve", "theme": "classic"}, "username"),
        ("PATCH", "/me/notifications", {"suspended": None, "kinds": {"turn": {"mail": True}}}, "suspended"),
        ("DELETE", "/me", {"password": "wrong", "really": True}, "really"),
    ],
)
def test_every_kind_of_route_reports_them(ada, ben, cleo, method, path, body, ignored):
    game = Match(ada, ben, cleo)
    path = path.format(game=game.url)
    assert list(ada.send(method, path, body, headers=STRICT).json()["errors"]) == [ignored]
    assert ada.get(game.url)["status"] == "active"
    assert ada.send(method, path, body)["Triapon-Ignored"] == ignored

import re
from datetime import timedelta

import pytest
from django.test import Client as Browser
from django.urls import resolve
from django.utils import timezone

from games.players import scopes
from games.players.tokens import MAX_TOKENS, find_token, issue_token, valid_tokens
from tests.contract.test_routes import ROWS
from tests.support.clients import PASSWORD, Client
from tests.support.games import Match

ADA = {"username": "ada", "password": PASSWORD}


def holding(secret):
    client = Client()
    client.http.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    return client


def limited(**limits):
    return holding(Client().post("/tokens", ADA | limits, expect=201)["token"])


def test_every_route_has_a_scope():
    """`ROWS` has every route. A new one goes into `games/players/scopes.py`."""
    paths = {(row.method, re.sub(r"\{\w+\}", "1", row.path.partition("?")[0])) for row in ROWS}
    routes = {(method, resolve(f"/api/v1{path}").route) for method, path in paths}
    assert [route for route in routes if not scopes.scopes_for(*route)] == []
    assert scopes.scopes_for("GET", "api/v1/me/novelty") == ()
    writes = {
        route for method, route in routes if method != "GET" and "read" in scopes.scopes_for(method, route)
    }
    assert writes == {"api/v1/positions", "api/v1/records"}


@pytest.mark.parametrize("scope", scopes.ALL)
def test_a_token_does_what_its_scope_names_and_no_more(ada, ben, cleo, scope):
    game, client = Match(ada, ben, cleo, private=True), limited(scopes=[scope])
    requests = [
        ("GET", game.url, None, "read play"),
        ("POST", f"{game.url}/moves", {"move": "e3"}, "play"),
        ("GET", "/me", None, "read account"),
        ("PATCH", "/me", {"theme": "matterhorn"}, "account"),
        ("GET", "/me/export", None, "account"),
        ("GET", "/me/calendar", None, "account"),
        ("GET", "/tokens", None, "account"),
        ("DELETE", f"/tokens/{find_token(ada.token).pk}", None, "account"),
        ("GET", "/puzzles/history", None, "read puzzles"),
        ("POST", "/puzzles/none/vote", {"vote": 1}, "puzzles"),
        ("POST", "/positions", {}, scope),
        ("DELETE", "/tokens/current", None, scope),
    ]
    for method, path, body, enough in requests:
        response = client.send(method, path, body)
        assert (response.status_code == 403) == (scope not in enough.split()), (method, path)
        assert response.status_code != 401
    assert ben.get(game.url)["ply"] == (scope == "play")


def test_organising_and_entering_are_different_scopes():
    assert scopes.scopes_for("POST", "api/v1/tournaments") == ("organise",)
    assert scopes.scopes_for("POST", "api/v1/tournaments/<str:id>/start") == ("organise",)
    assert "play" in scopes.scopes_for("POST", "api/v1/tournaments/<str:id>/join")


def test_a_token_without_limits_has_all_rights_for_good(ada):
    (shown,) = ada.get("/tokens")["results"]
    assert (shown["scopes"], shown["expires_at"]) == (
        ["read", "play", "puzzles", "organise", "account"],
        None,
    )
    refused = limited(scopes=[" Read "]).post("/games", {"seats": ["me", "open", "open"]}, expect=403)
    assert (refused["code"], "scope play" in refused["detail"]) == ("forbidden", True)


def test_a_token_expires(ada, time):
    client = limited(expires_at="2027-01-04T14:00:00+01:00")
    time.shift(3599)
    assert client.get("/tokens")["results"][0]["expires_at"] == "2027-01-04T13:00:00Z"
    assert valid_tokens().count() == 2
    time.shift(1)
    assert "has expired" in client.get("/me", expect=401)["detail"]
    assert valid_tokens().get() == find_token(ada.token)


def test_an_expired_token_is_the_first_to_make_room(ada, time):
    find_token(issue_token(player=ada.player, expires_at=timezone.now() + timedelta(hours=1))[1])
    time.shift(3600)
    for _ in range(MAX_TOKENS - 1):
        issue_token(player=ada.player)
    assert valid_tokens().count() == ada.player.tokens.count() == MAX_TOKENS


@pytest.mark.parametrize(
    "limits", [{"scopes": []}, {"scopes": ["admin"]}, {"scopes": "read"}, {"expires_at": "2020-01-01T00:00Z"}]
)
def test_senseless_limits_are_refused(ada, anyone, limits):
    assert anyone.post("/tokens", ADA | limits, expect=400)["code"] == "invalid"
    assert ada.player.tokens.count() == 1


def test_a_token_cannot_make_a_wider_one(ada, time):
    own = {"scopes": ["read", "account"], "expires_at": "2027-02-01T00:00:00Z"}
    maker = limited(**own)
    for wider in ({"scopes": None}, {"scopes": ["play"]}, {"expires_at": None}, {"expires_at": "2028-01-01"}):
        maker.post("/tokens", ADA | own | wider, expect=403)
    assert maker.post("/tokens", ADA | own | {"scopes": ["read"]}, expect=201)["scopes"] == ["read"]
    limited(scopes=["read"]).post("/tokens", ADA | {"scopes": ["read"]}, expect=403)


def test_the_settings_card_makes_a_limited_token(ada, time):
    browser = Browser()
    browser.force_login(ada.player)
    form = {"form": "token", "password": PASSWORD, "has_scopes": "True", "days": "7"}
    assert "Choose at least one" in browser.post("/settings", form).text
    page = browser.post("/settings", form | {"scopes": ["play", "read"]}).text
    token = find_token(re.search(r"tri_[\w-]+", page)[0])
    assert (token.scopes, token.expires_at) == (["read", "play"], timezone.now() + timedelta(days=7))
    assert all(text in page for text in ("Expires: 11 January 2027", "All rights", '"tag">Play and chat'))
    time.shift(7 * 86400)
    assert "Expired" in browser.get("/settings").text

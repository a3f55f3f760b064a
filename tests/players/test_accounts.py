import pytest
from django.test import Client as Browser

from games.players.models import Player, Token
from tests.support.clients import PASSWORD, Client
from tests.support.games import OPENING, Match
from triapon_site.accounts import links


def sign_up(client, name="Eve", *, expect=201, **more):
    return client.post("/players", {"username": name, "password": PASSWORD} | more, expect=expect)


def sign_in(client, name, password=PASSWORD, *, expect=201):
    return client.post("/tokens", {"username": name, "password": password}, expect=expect)


def with_token(secret):
    client = Client()
    client.http.credentials(HTTP_AUTHORIZATION=f"bearer {secret}")
    return client


def test_signing_up_and_in_whatever_the_case(anyone):
    assert sign_up(anyone, " Eve ")["username"] == "Eve"
    secret = sign_in(anyone, "EVE")["token"]
    assert with_token(secret).get("/me")["username"] == "Eve"
    assert "email" not in anyone.get("/players/eve")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"username": "ADA"}, "taken"),
        ({"username": "Open"}, "reserved"),
        ({"username": "me"}, "reserved"),
        ({"username": "deleted-1"}, "reserved"),
        ({"username": "bot:1"}, "letters, digits"),
        ({"username": "аda"}, "letters, digits"),
        ({"username": "a\nBcc: x"}, "letters, digits"),
        ({"password": "short"}, "too short"),
        ({"password": "password"}, "too common"),
        ({"email": "eve at home"}, "not an email address"),
        ({"email": "eve@example.org\nBcc: x@example.org"}, "not an email address"),
    ],
)
def test_a_bad_sign_up_says_why(anyone, ada, body, reason):
    assert reason in sign_up(anyone, expect=400, **body)["detail"]


def test_tokens_are_stored_hashed_and_can_be_revoked(ada, ben, anyone):
    issued = sign_in(anyone, "ada")
    assert issued["token"] not in str(list(Token.objects.values()))
    assert "token" not in ada.get("/tokens")["results"][0]
    ben.delete(f"/tokens/{issued['id']}", expect=404)
    ada.delete(f"/tokens/{issued['id']}", expect=204)
    assert with_token(issued["token"]).get("/me", expect=401)["code"] == "unauthenticated"
    ada.delete("/tokens/current", expect=204)
    ada.get("/me", expect=401)


def test_a_shut_account_cannot_use_its_tokens(ada, anyone):
    Player.objects.update(is_active=False)
    ada.get("/me", expect=401)
    sign_in(anyone, "ada", expect=401)


def test_guessing_a_password_is_limited_without_locking_the_owner_out(ada, anyone, rate_limits, time):
    for _ in range(10):
        sign_in(anyone, "ada", "wrong", expect=401)
    sign_in(anyone, "ada", expect=429)
    anyone.http.defaults["REMOTE_ADDR"] = "192.0.2.7"
    sign_in(anyone, "ada")


def test_an_address_is_verified_by_posting_to_its_link_not_by_opening_it(anyone):
    sign_up(anyone, email="eve@example.org")
    link, browser = links.verification_link(Player.objects.get()), Browser(enforce_csrf_checks=True)
    assert browser.get(link).status_code == 200
    assert not Player.objects.get().email_verified
    assert browser.post(link + "x").status_code == 400
    assert browser.post(link).status_code == 200
    assert Player.objects.get().email_verified


def test_a_new_address_needs_verifying_and_the_old_link_does_not_do_it(ada, time):
    old_link = links.verification_link(ada.player)
    assert ada.patch("/me", {"email": ada.player.email})["email_verified"]
    assert not ada.patch("/me", {"email": "other@example.org"})["email_verified"]
    assert Browser().post(old_link).status_code == 400
    new_link = links.verification_link(Player.objects.get())
    time.shift(8 * 86400)
    assert Browser().post(new_link).status_code == 400


def test_settings_are_read_leniently_and_nothing_else_can_be_set(ada):
    changed = ada.patch("/me", {"time_zone": "america/new york", "is_staff": True, "email_verified": False})
    assert (changed["time_zone"], changed["email_verified"]) == ("America/New_York", True)
    assert not Player.objects.get().is_staff
    assert "Europe/Zurich" in ada.patch("/me", {"time_zone": "../etc"}, expect=400)["detail"]


def test_changing_a_password_needs_the_old_one(ada, anyone):
    ada.post("/me/password", {"old_password": "wrong", "password": "a new password"}, expect=403)
    ada.post("/me/password", {"old_password": PASSWORD, "password": "a new password"}, expect=204)
    sign_in(anyone, "ada", "a new password")


def test_the_download_holds_a_players_own_data_and_nobody_elses(ada, ben, cleo):
    match = Match(ada, ben, cleo, private=True)
    match.play("e3")
    for client in (ada, ben):
        client.post(f"{match.url}/chat", {"text": f"chat of {client.name}"}, expect=201)
        client.put(f"{match.url}/note", {"text": f"note of {client.name}"})
    ada.put(f"{match.url}/plan", {"placements": ["h5"]})
    data = ada.send("GET", "/me/export").text
    assert all(part in data for part in ("ada@example.org", "1. e3", "chat of ada", "note of ada", "h5"))
    assert not any(part in data for part in ("ben@example.org", "note of ben", "md5$", ada.token))


def test_deleting_an_account_leaves_the_others_games_whole(ada, ben, cleo, anyone):
    running, waiting = Match(ben, ada, cleo, rated=True), Match(ben, "open", "open")
    running.play(*OPENING)
    ada.post(f"{waiting.url}/join")
    ada.post(f"{running.url}/chat", {"text": "bye"}, expect=201)
    ada.delete("/me", {"password": "wrong"}, expect=403)
    ada.delete("/me", {"password": PASSWORD}, expect=204)
    ada.get("/me", expect=401)
    anyone.get("/players/ada", expect=404)
    assert running.state["moves"] == [*OPENING, "resign:y"]
    assert running.state["seats"][1]["player"] == f"deleted-{ada.player.pk}"
    assert (waiting.statuses[1], ben.every(f"{running.url}/chat")) == ("open", [])
    assert Player.objects.get(pk=ada.player.pk).email == ""
    assert cleo.post(f"{running.url}/resign")["result"]["ranks"] == {"r": 1, "y": 3, "b": 2}
    assert [row["username"] for row in anyone.every("/leaderboard")] == ["ben", "cleo"]
    sign_up(anyone, "ada")


def test_the_admins_sign_in_form_is_limited_too(db, rate_limits, time):
    Client.for_new_player("root", is_staff=True)

    def is_admitted(password):
        return Browser().post("/admin/login/", {"username": "Root", "password": password}).status_code == 302

    assert is_admitted(PASSWORD)
    assert not any(map(is_admitted, [*["wrong"] * 10, PASSWORD]))

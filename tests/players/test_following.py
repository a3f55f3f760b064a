import pytest

from games.players import following
from games.players.models import Follow, Player
from tests.support.clients import PASSWORD, Client
from tests.support.games import OPENING, Match


def follow(client, *others):
    for other in others:
        client.post(f"/players/{other.name}/follow", expect=204)


def names(client, path="/me/following?limit=1"):
    return [each["username"] for each in client.every(path)]


def ids(client, path):
    return [game["id"] for game in client.every(path)]


def test_a_follow_goes_one_way_and_can_be_repeated(ada, ben, cleo):
    follow(ada, cleo, ben)
    ada.post("/players/BEN/follow", expect=204)
    assert (names(ada), names(ben), ben.every("/me/inbox")) == (["ben", "cleo"], [], [])
    for _ in range(2):
        ada.delete("/players/ben/follow", expect=204)
    assert names(ada) == ["cleo"]


def test_what_cannot_be_followed(ada, ben, cleo, monkeypatch):
    assert "yourself" in ada.post("/players/ada/follow", expect=400)["detail"]
    ada.post("/players/nobody/follow", expect=404)
    monkeypatch.setattr(following, "MAX_FOLLOWS", 1)
    follow(ada, ben, ben)
    assert "at most 1" in ada.post("/players/cleo/follow", expect=400)["detail"]


def test_a_block_ends_a_follow_both_ways_for_good(ada, ben, cleo):
    follow(ada, ben, cleo)
    follow(ben, ada)
    ada.post("/players/ben/block", expect=204)
    ada.post("/players/ben/follow", expect=403)
    ben.post("/players/ada/follow", expect=403)
    ada.delete("/players/ben/block", expect=204)
    assert (names(ada), names(ben)) == (["cleo"], [])


def test_their_games_and_tables_are_shown_but_no_private_one(ada, ben, cleo, dan, anyone):
    follow(ada, ben, cleo)
    running, table = Match(ben, cleo, dan), Match(ben, "open", "open")
    shared = Match(ben, ada, dan, private=True)
    over = [Match(ben, cleo, dan, private=private) for private in (False, True)]
    for match in over:
        match.play(*OPENING)
        for client in (cleo, dan):
            client.post(f"{match.url}/resign")
    Match(ben, cleo, dan, private=True)
    Match(ben, "open", "open", private=True)
    Match(ben, "invite", "bot:1")
    Match(dan, "bot:1", "bot:1")
    Match(dan, ben, "open", join=False)
    assert ids(ada, "/me/following/games?limit=1") == [shared.id, running.id]
    assert ids(ada, "/me/following/games?status=finished") == [over[0].id]
    assert ids(ada, "/me/following/games?status=waiting") == ids(ada, "/lobby?following=true") == [table.id]
    assert ids(dan, "/me/following/games") == []
    anyone.get("/lobby?following=true", expect=401)


def test_those_you_follow_are_found_first(ada, ben, anyone):
    _, bob = map(Client.for_new_player, ("bea", "bob"))
    follow(ada, bob)
    assert names(ada, "/players?q=b&limit=1") == ["bob", "bea", "ben"]
    assert names(anyone, "/players?q=b&limit=1") == ["bea", "ben", "bob"]


def test_a_shut_account_is_left_out(ada, ben):
    follow(ada, ben)
    Match(ben, "bot:1", "bot:1")
    Player.objects.filter(username="ben").update(is_active=False)
    assert names(ada) == ids(ada, "/me/following/games") == []


@pytest.mark.usefixtures("worker")
def test_follows_are_exported_and_erased(ada, ben):
    follow(ada, ben)
    follow(ben, ada)
    assert [each["username"] for each in ada.get("/me/export")["following"]] == ["ben"]
    ada.delete("/me", {"password": PASSWORD}, expect=204)
    assert not Follow.objects.exists()

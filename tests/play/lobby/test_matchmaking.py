import pytest

from games.players.models import Standing
from tests.support.clients import Client
from tests.support.games import OPENING, Match


def ids(client, path):
    return [game["id"] for game in client.every(path)]


def rate(client, **fields):
    Standing.objects.update_or_create(player=client.player, defaults=fields)


def test_the_lobby_lists_public_games_with_an_open_seat_and_filters_them(ada, ben, anyone):
    quick = Match(ada, "open", "open", clock={"kind": "fischer", "seconds": 3600}).id
    rated = Match(ada, "open", "open", rated=True, variant="blockers", min_rating=1800).id
    Match(ada, "open", "open", private=True)
    Match(ada, ben, "bot:1", join=False)
    assert ids(anyone, "/lobby") == [rated, quick]
    for query in ("variant=BLOCKERS", "rated=true", "clock=per_move", "min_seconds=7200"):
        assert ids(anyone, f"/lobby?{query}") == [rated]
    for query in ("rated=false", "max_seconds=3600", "joinable=true"):
        assert ids(ben, f"/lobby?{query}") == [quick]


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        ({"min_rating": 1601}, "at least 1601, and yours is 1600"),
        ({"max_rating": 1599}, "at most 1599"),
        ({"min_reliability": 76}, "76% reliability, and yours is 75%"),
    ],
)
def test_an_open_game_keeps_to_its_limits(ada, ben, limit, reason):
    rate(ben, rating=1600, recent="+++-")
    assert reason in ben.post(f"{Match(ada, 'open', 'open', **limit).url}/join", expect=403)["detail"]
    ben.post(f"{Match(ada, 'open', 'open', min_rating=1600, max_rating=1600, min_reliability=75).url}/join")


def test_find_me_a_game_opens_one_and_then_fills_it(ada, ben, cleo):
    opened = ada.post("/lobby/find", expect=201)["id"]
    assert ada.post("/lobby/find")["id"] == opened
    assert ben.post("/lobby/find", {"variant": "blockers"}, expect=201)["id"] != opened
    ben.post("/lobby/find")
    game = cleo.post("/lobby/find")
    assert (game["id"], game["status"]) == (opened, "active")


def test_find_me_a_game_prefers_the_fullest_and_then_the_nearest_in_rating(ada, ben, cleo, dan):
    rate(ada, rating=2100)
    far, near = Match(ada, "open", "open"), Match(ben, "open", "open")
    assert cleo.post("/lobby/find")["id"] == near.id
    rate(dan, rating=2100)
    assert dan.post("/lobby/find")["id"] == near.id
    assert far.statuses == ["playing", "open", "open"]


def test_find_me_a_game_seats_no_stranger_with_regular_partners(ada, ben, cleo, dan):
    for _ in range(3):
        Match(ada, ben, "bot:1")
    friends = Match(ada, ben, "open")
    strangers = cleo.post("/lobby/find", expect=201)["id"]
    assert ada.post("/lobby/find")["id"] == strangers
    assert ben.post("/lobby/find")["id"] == friends.id
    assert dan.post("/lobby/find")["id"] == strangers


def test_players_who_block_each_other_are_never_seated_together(ada, ben, cleo):
    ada.post("/players/ben/block", expect=204)
    ben.post("/games", {"seats": ["ben", "ada", "open"]}, expect=403)
    cleo.post("/games", {"seats": ["cleo", "ada", "ben"]}, expect=403)
    match = Match(ada, "open", "open")
    ben.post(f"{match.url}/join", expect=403)
    ben.post("/lobby/find", expect=201)
    ada.delete("/players/ben/block", expect=204)
    ben.post(f"{match.url}/join")


def test_lists_filter_and_hide_private_games_and_legal_moves(ada, ben, cleo, anyone):
    public, private = Match(ada, ben, "bot:1").id, Match(ada, cleo, "bot:1", private=True).id
    waiting = Match(ben, "open", "open").id
    assert ids(anyone, "/games") == [waiting, public]
    assert ids(ben, "/games?player=ADA") == [public]
    assert ids(cleo, "/games?player=ada&status=active") == [private, public]
    assert ids(ben, "/games?player=me&status=waiting") == [waiting]
    assert ids(ben, "/games?player=nobody") == []
    assert ids(ben, "/games?player=&status=") == [waiting, public]
    assert "legal_moves" not in ada.get("/games")["results"][0]
    anyone.get("/games?my_turn=true", expect=401)


def test_my_turn_pages_past_a_hundred_games_by_deadline_then_id(ada, time):
    clocks = [{"seconds": 3600 * (1 + number % 3)} for number in range(105)]
    made = [ada.post("/games", {"seats": ["me", "bot:1", "bot:1"], "clock": c}, expect=201) for c in clocks]
    expected = [game["id"] for game in sorted(made, key=lambda game: (game["deadline"], game["id"]))]
    assert ids(ada, "/games?my_turn=true&limit=20") == expected
    assert sorted(ids(ada, "/games?player=ada")) == sorted(expected)


def test_paused_games_stay_on_my_turn_and_page_too(ada):
    made = {Match(ada, "bot:1", "bot:1").id for _ in range(3)}
    ada.post("/me/vacation")
    assert ids(ada, "/games?my_turn=true&limit=1") == sorted(made)


def test_a_game_leaves_the_lists_of_a_player_who_is_out(ada, ben, cleo):
    match = Match(ada, ben, cleo)
    match.play(*OPENING)
    ada.post(f"{match.url}/resign")
    assert ids(ada, "/games?my_turn=true") == ids(ada, "/games?player=me&still_in=true") == []
    assert ids(ben, "/games?my_turn=true") == ids(ada, "/games?player=me") == [match.id]


def test_a_cursor_from_elsewhere_is_refused(db):
    assert "cursor" in Client().get("/games?cursor=abc", expect=400)["detail"]

"""Bot accounts are matched and rated among themselves and the built-in bots."""

import pytest
from django.contrib import admin

from games.play.bots import playing
from games.play.game.annulment import annul_rating
from games.players.models import Player, Standing
from tests.support.clients import Client
from tests.support.games import OPENING, Match


@pytest.fixture
def bots(db):
    return [Client.for_new_player(name, is_bot=True) for name in ("alpha", "beta", "gamma")]


def board(client, query=""):
    return [row["username"] for row in client.every(f"/leaderboard?limit=1{query}")]


def levels(client):
    return {row.pop("level"): row for row in client.every("/leaderboard/levels")}


def won_by_the_first(*clients):
    match = Match(*clients, rated=True)
    match.play(*OPENING)
    for client in clients[:0:-1]:
        client.post(f"{match.url}/resign")
    return match


def test_programs_are_matched_with_each_other_and_never_with_people(bots, ada, ben):
    for rated in (False, True):
        wish = {"rated": rated}
        peoples = ada.post("/lobby/find", wish, expect=201)["id"]
        programs = bots[0].post("/lobby/find", wish, expect=201)["id"]
        assert bots[0].post("/lobby/find", wish)["id"] == bots[1].post("/lobby/find", wish)["id"] == programs
        assert [game["id"] for game in ben.every(f"/lobby?joinable=true&rated={rated}")] == [peoples]
        assert [game["id"] for game in ben.every("/lobby?programs=true")] == [programs]
        assert programs in [game["id"] for game in bots[2].every("/lobby?joinable=true")]
        assert "only for programs" in ben.post(f"/games/{programs}/join", expect=403)["detail"]
        assert ben.post("/lobby/find", wish)["id"] == peoples
        game = bots[2].post("/lobby/find", wish)
        assert (game["id"], game["status"], game["programs"]) == (programs, "active", True)


def test_a_new_program_is_seated_with_regular_partners(bots):
    for _ in range(3):
        Match(*bots[:2], "bot:1")
    table = Match(*bots[:2], "open", programs=True)
    assert bots[2].post("/lobby/find")["id"] == table.id


@pytest.mark.parametrize(
    ("rating", "wish", "others"),
    [
        (1500, {}, "bot:4"),
        (1880, {}, "bot:6"),
        (1500, {"bot_level": 2}, "bot:2"),
        (1500, {"bot_after": None}, None),
    ],
)
def test_built_in_bots_fill_a_table_that_nobody_joins(bots, worker, time, rating, wish, others):
    Standing.objects.create(player=bots[0].player, rating=rating)
    url = f"/games/{bots[0].post('/lobby/find', {'rated': True} | wish, expect=201)['id']}"
    time.shift(61)
    worker.sweep("default")
    game = bots[0].get(url)
    assert [seat["player"] for seat in game["seats"] if seat["player"] != "alpha"] == [others] * 2
    assert game["rated"]


def test_no_rated_game_has_both_people_and_programs(bots, ada):
    for client, seats in ((ada, ["alpha", "beta"]), (ada, ["bot:1", "open"]), (bots[0], ["ada", "beta"])):
        client.post("/games", {"seats": ["me", *seats], "rated": True}, expect=400)
    ada.post("/games", {"seats": ["me", "bot:1", "bot:1"], "rated": True, "programs": True}, expect=400)
    bots[0].post("/games", {"seats": ["me", "beta", "zoe@example.net"], "programs": True}, expect=400)
    for host, guest in ((ada, bots[0]), (bots[0], ada)):
        link = Match(host, "open", "invite", rated=True).state["invitation_url"]
        guest.post(f"/invitations/{link.rpartition('/')[2]}", expect=403)
    assert not Match(bots[0], ada, "open").state["programs"]


def test_the_two_leaderboards_never_touch(bots, ada, ben, cleo):
    won_by_the_first(cleo, ben, ada)
    people = ada.every("/leaderboard")
    match = won_by_the_first(*bots)
    assert (board(ada, "&programs=true"), board(ada)) == (["alpha", "beta", "gamma"], ["cleo", "ben", "ada"])
    assert ada.every("/leaderboard") == people
    again = bots[1].post(f"{match.url}/rematch", expect=201)
    assert (again["rated"], again["programs"]) == (True, True)


@pytest.mark.parametrize("others", [(2, 7), (3, 3)])
def test_a_game_rates_the_built_in_bots_too_until_it_is_annulled(bots, anyone, worker, others):
    before = levels(anyone)
    match = Match(bots[0], *(f"bot:{level}" for level in others), rated=True)
    match.play("e3")
    for ply in (1, 2):
        playing.play_bot_move(game_id=match.id, ply=ply, level=1)
    bots[0].post(f"{match.url}/resign")
    worker.run("default")
    after, own = levels(anyone), anyone.get("/players/alpha")["rating"]
    assert (own["games"], own["value"]) == (1, 1500 + match.state["seats"][0]["rating_change"])
    assert own["value"] < 1500
    assert sum(after[level]["value"] - before[level]["value"] for level in others) > 0
    assert {level: row["games"] for level, row in after.items() if row != before[level]} == dict.fromkeys(
        others, 1
    )
    assert (board(anyone, "&programs=true"), board(anyone)) == (["alpha"], [])
    for _ in range(2):
        annul_rating(game_id=match.id)
        assert (levels(anyone), board(anyone, "&programs=true")) == (before, [])


def test_a_rated_level_plays_at_its_strength_though_the_position_is_a_rated_one(bots, monkeypatch):
    asked, choose = [], playing._choose
    monkeypatch.setattr(playing, "_choose", lambda history, level: asked.append(level) or choose(history, 1))
    match = Match("bot:8", bots[0], "bot:8", rated=True, opening="quick")
    playing.play_bot_move(game_id=match.id, ply=0, level=8)
    assert asked == [8]


def test_staff_cannot_carry_a_rating_to_the_other_leaderboard(ada, ben, rf):
    Match(ada, "open", "open", rated=True)
    form = admin.site.get_model_admin(Player)
    assert ["is_bot" in form.get_readonly_fields(rf.get("/"), each.player) for each in (ada, ben)] == [
        True,
        False,
    ]

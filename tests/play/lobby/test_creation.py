from datetime import timedelta

import pytest

from games.play.lobby import seating
from tests.support.clients import Client
from tests.support.games import APART, OPENING, Match, position


def test_a_game_with_a_friend_and_a_bot_waits_until_the_friend_joins(ada, ben, time, told):
    game = ada.post("/games", {"seats": ["ada", "BOT:3", " Ben "]}, expect=201)
    assert (game["status"], game["deadline"], game["legal_moves"]) == ("waiting", None, [])
    assert [(seat["player"], seat["status"]) for seat in game["seats"]] == [
        ("ada", "playing"),
        ("bot:3", "playing"),
        ("ben", "invited"),
    ]
    game = ben.post(f"/games/{game['id']}/join/")
    assert (game["status"], game["turn"], len(game["legal_moves"])) == ("active", "r", 45)
    assert game["deadline"] == "2027-01-07T12:00:00Z"
    assert told == [("ben", "challenge"), ("ada", "started"), ("ada", "turn")]


@pytest.mark.parametrize(
    ("body", "code", "reason"),
    [
        ({"seats": ["ada", "ben"]}, "invalid", "three entries"),
        ({"seats": ["ben", "open", "open"]}, "invalid", "your own"),
        ({"seats": ["ada", "ADA", "open"]}, "invalid", "only one seat"),
        ({"seats": ["ada", "zed", "open"]}, "invalid", "no player called 'zed'"),
        ({"seats": ["ada", "bot:9", "open"]}, "invalid", "bot:1 to bot:8"),
        ({"seats": ["ada", "bot:1", "open"], "rated": True}, "invalid", "bot cannot be rated"),
        ({"position": APART, "rated": True}, "invalid", "position cannot be rated"),
        ({"bot_after": 60, "rated": True}, "invalid", "cannot be rated"),
        ({"position": "nonsense"}, "invalid_position", "five parts"),
        ({"position": APART.replace(" 0 ", " 60 ")}, "invalid_position", "already over"),
        ({"position": APART, "variant": "blockers"}, "invalid", "standard variant"),
        ({"variant": "chess"}, "invalid", "variant: Choose one of standard, blockers"),
        ({"clock": {"kind": "per_move", "seconds": 3599}}, "invalid", "from 3600"),
        ({"clock": {"kind": "per_move", "seconds": 14 * 86400 + 1}}, "invalid", "14 days"),
        ({"clock": {"kind": "fischer", "seconds": 7200, "max": 3600}}, "invalid", "max"),
        ({"clock": {"kind": "fischer", "increment": -1}}, "invalid", "increment"),
        ({"clock": "soon"}, "invalid", "clock"),
        ({"min_rating": 1600, "max_rating": 1400}, "invalid", "min_rating"),
    ],
)
def test_a_game_that_makes_no_sense_is_refused_with_the_reason(ada, ben, body, code, reason):
    problem = ada.post("/games", {"seats": ["ada", "ben", "open"]} | body, expect=400)
    assert problem["code"] == code
    assert reason in problem["detail"]
    assert ada.get("/games")["results"] == []


def test_a_game_from_a_position_in_which_a_colour_is_out(ada, ben):
    match = Match(ada, "bot:1", ben, position=position("a1 d3 e1 e2", "", "g6 h8 i8"))
    assert match.statuses == ["playing", "eliminated", "playing"]
    assert match.play("d3-e3xg6")["result"] == {
        "reason": "win",
        "ranks": {"r": 1, "y": 3, "b": 2},
        "decided_by": None,
    }


def test_a_full_game_has_no_seat_for_a_fourth(ada, ben, cleo, dan):
    match = Match(ada, ben, "open")
    assert cleo.post(f"{match.url}/join")["status"] == "active"
    assert dan.post(f"{match.url}/join", expect=409)["code"] == "seat_taken"


def test_joining_twice_takes_one_seat(ada, ben):
    match = Match(ada, "open", "open")
    ben.post(f"{match.url}/join")
    assert [seat["player"] for seat in ben.post(f"{match.url}/join")["seats"]] == ["ada", "ben", None]


def test_a_challenge_can_be_declined_and_the_others_are_told(ada, ben, cleo, told):
    match = Match(ada, ben, cleo, join=False)
    game = ben.post(f"{match.url}/decline")
    assert (game["status"], game["abort_reason"]) == ("aborted", "declined")
    assert told[-2:] == [("ada", "aborted"), ("cleo", "aborted")]
    assert cleo.post(f"{match.url}/join", expect=409)["code"] == "game_not_active"


@pytest.mark.parametrize("route", ["decline", "resign"])
def test_the_creator_can_cancel(ada, ben, route):
    assert ada.post(f"{Match(ada, ben, 'open', join=False).url}/{route}")["abort_reason"] == "cancelled"


def test_an_open_seat_that_is_given_back_returns_to_the_lobby(ada, ben, cleo):
    match = Match(ada, "open", cleo, join=False)
    ben.post(f"{match.url}/join")
    assert ada.get("/lobby")["results"] == []
    assert ben.post(f"{match.url}/decline")["status"] == "waiting"
    assert [game["id"] for game in ada.get("/lobby")["results"]] == [match.id]


def test_a_challenge_expires_after_a_week(ada, ben, time, worker):
    match = Match(ada, ben, "bot:1", join=False)
    time.shift(timedelta(days=7, seconds=-1))
    worker.sweep()
    assert match.state["status"] == "waiting"
    time.shift(1)
    worker.sweep()
    assert match.state["abort_reason"] == "expired"


def test_bots_take_the_open_seats_after_the_chosen_wait(ada, ben, time, worker):
    match = Match(ada, "open", "open", bot_after=600, bot_level=5)
    ben.post(f"{match.url}/join")
    time.shift(599)
    worker.sweep()
    assert match.state["status"] == "waiting"
    time.shift(1)
    worker.sweep()
    assert [seat["player"] for seat in match.state["seats"]] == ["ada", "ben", "bot:5"]
    assert match.state["status"] == "active"


def test_an_invitation_link_admits_a_friend_who_had_no_account(ada, anyone):
    match = Match(ada, "open", "bot:1", private=True, min_rating=2000)
    secret = match.state["invitation_url"].rpartition("/")[2]
    assert anyone.get(f"/invitations/{secret}")["invitation_url"] is None
    friend = Client.for_new_player("friend")
    friend.post(f"{match.url}/join", expect=404)
    friend.post(f"/invitations/{secret[:-1]}_", expect=404)
    assert friend.post(f"/invitations/{secret}")["status"] == "active"
    anyone.get(f"/invitations/{secret}", expect=404)


def test_random_seating_gives_every_order(ada, ben):
    seatings = (Match(ada, ben, "bot:1", random_seats=True).state["seats"] for _ in range(200))
    seen = set()
    while len(seen) < 6:
        seen.add(tuple(seat["player"] for seat in next(seatings)))
    assert all(sorted(order) == ["ada", "ben", "bot:1"] for order in seen)


def test_a_rematch_rotates_the_seats_and_is_made_once(ada, ben, cleo):
    match = Match(ada, ben, cleo, rated=True, clock={"kind": "fischer", "seconds": 7200, "increment": 60})
    match.play(*OPENING)
    assert ada.post(f"{match.url}/rematch", expect=409)["code"] == "game_not_active"
    ada.post(f"{match.url}/resign")
    ben.post(f"{match.url}/resign")
    offered = ben.post(f"{match.url}/rematch", expect=201)
    ada.post(f"{match.url}/rematch")
    again = cleo.post(f"{match.url}/rematch")
    assert again["id"] == offered["id"] == match.state["rematch"]
    assert [seat["player"] for seat in again["seats"]] == ["ben", "cleo", "ada"]
    assert (again["status"], again["rated"], again["clock"]) == ("active", True, match.state["clock"])


def test_there_is_a_limit_to_unfinished_games(ada, monkeypatch):
    monkeypatch.setattr(seating, "MAX_UNFINISHED_GAMES", 1)
    Match(ada, "open", "open")
    assert "limit" in ada.post("/games", {"seats": ["me", "open", "open"]}, expect=400)["detail"]


def test_a_bot_account_is_marked_and_plays_no_rated_game(ada):
    robot = Client.for_new_player("robot", is_bot=True)
    assert (
        "is a bot" in robot.post(f"{Match(ada, 'open', 'open', rated=True).url}/join", expect=403)["detail"]
    )
    assert [seat["bot"] for seat in Match(ada, robot, "bot:1").state["seats"]] == [False, True, True]

"""A late or repeated request never does something that its sender did not mean."""

import pytest

from games.play.models import Move
from tests.support.games import OPENING, Match, position

HOUR = 3600
ASK, ACCEPT = {"intent": "ask"}, {"intent": "accept"}


@pytest.fixture
def match(ada, ben, cleo, time):
    opened = Match(ada, ben, cleo)
    opened.play(*OPENING)
    return opened


def refusal(client, url, body=None):
    return client.post(url, body, expect=409)["code"]


@pytest.mark.parametrize("route", ["takeback", "draw"])
def test_three_who_ask_at_once_have_agreed_to_nothing(match, ada, ben, cleo, route):
    url, body = f"{match.url}/{route}", ASK | {"ply": 3}
    asked = ada.post(url, body)
    assert [refusal(client, url, body) for client in (ben, cleo)] == ["conflict"] * 2
    assert ada.post(url, body) == asked == match.state


@pytest.mark.parametrize("route", ["takeback", "draw"])
def test_a_late_accept_opens_nothing(match, ada, ben, route):
    url, before = f"{match.url}/{route}", match.state
    ada.post(url, ASK)
    ada.delete(url)
    assert (refusal(ben, url, ACCEPT), match.state) == ("conflict", before)


@pytest.mark.parametrize("route", ["takeback", "draw"])
def test_a_repeated_accept_changes_nothing(match, ada, ben, cleo, route):
    url, body = f"{match.url}/{route}", {"intent": " Accept", "ply": 3}
    ada.post(url, ASK)
    assert ben.post(url, body) == ben.post(url, body)
    done = cleo.post(url, body)
    assert done["moves"][-1] == "takeback:r" if route == "takeback" else done["status"] == "finished"
    cleo.post(url, body, expect=409)
    assert cleo.get(match.url) == done


@pytest.mark.parametrize("route", ["takeback", "draw"])
def test_a_request_about_an_old_position_is_refused(match, ada, ben, route):
    url = f"{match.url}/{route}"
    assert refusal(ada, url, ASK | {"ply": 2}) == refusal(ada, url, {"ply": 99}) == "stale_ply"
    ada.post(url, ASK | {"ply": 3})
    assert refusal(ben, url, ACCEPT | {"ply": 2}) == "stale_ply"


def test_an_accept_can_name_whose_takeback_it_allows(match, ada, ben, cleo):
    url = f"{match.url}/takeback"
    ben.post(url, ASK)
    assert refusal(cleo, url, ACCEPT | {"ply": 3, "colour": "r"}) == "conflict"
    assert cleo.post(url, ACCEPT | {"colour": "y"})["takeback"]["agreed"] == ["y", "b"]


@pytest.mark.parametrize("route", ["takeback", "draw"])
def test_a_body_is_checked_only_if_it_is_meant(match, ada, route):
    url = f"{match.url}/{route}"
    assert "ask, accept" in ada.post(url, {"intent": "maybe"}, expect=400)["detail"]
    ada.post(url, {"ply": -1}, expect=400)
    ada.post(url, [])


@pytest.mark.parametrize("body", [ASK, ASK | {"ply": 6}])
def test_against_bots_a_repeat_takes_back_no_second_move(ada, worker, body):
    match = Match(ada, "bot:1", "bot:1")
    for _ in range(2):
        match.play(match.state["legal_moves"][0])
        worker.run("default")
    url = f"{match.url}/takeback"
    once = ada.post(url, body)
    assert (once["moves"][6:], ada.post(url, body)) == (["takeback:r"], once)
    assert ada.post(url, ASK | {"ply": 7})["position"] == once["start"]


def test_an_offer_that_a_bot_refuses_is_refused_once(ada, told):
    match = Match(
        ada, "bot:1", "bot:1", position=position("a1 b1 i5 i7", "d2 e2 e3 e4 f3 g2 g3 g4 h3", "g6 h8 i1 i9")
    )
    for _ in range(2):
        assert ada.post(f"{match.url}/draw", ASK)["draw_declined_by"] == "y"
    assert told.count(("ada", "draw_declined")) == 1


def take_back(match, asker):
    asker.post(f"{match.url}/takeback", ASK | {"ply": match.state["ply"]})
    for client in match.clients.values():
        if client is not asker:
            client.post(f"{match.url}/takeback", ACCEPT)
    return [seat["time_left"] / HOUR for seat in match.state["seats"]]


def fischer(**more):
    return {"kind": "fischer", "seconds": 10 * HOUR, "increment": 2 * HOUR, **more}


@pytest.mark.parametrize("most", [10, 11, 13, 100])
def test_a_takeback_returns_what_each_undone_move_earned(ada, ben, cleo, time, most):
    match = Match(ada, ben, cleo, clock=fischer(max=most * HOUR))
    after_one = min(12, most)
    match.play(*OPENING)
    for _ in range(2):
        match.play("b1", "c1")
        assert take_back(match, ada) == [after_one] * 3
    assert take_back(match, ben) == [after_one, 10, 10]


def test_a_move_from_before_the_upgrade_returns_the_whole_increment(ada, ben, cleo, time):
    match = Match(ada, ben, cleo, clock=fischer())
    match.play("a1")
    Move.objects.update(time_left=None, increment=None)
    assert take_back(match, ada) == [10, 10, 10]


@pytest.mark.parametrize(("thought", "left"), [(3, 7), (11, 1), (11.5, 0.5)])
def test_time_spent_stays_spent_but_a_takeback_runs_no_clock_out(ada, ben, cleo, time, thought, left):
    match = Match(ada, ben, cleo, clock=fischer())
    match.play(*OPENING)
    time.shift(thought * HOUR)
    assert take_back(match, ada) == [left, 10, 10]


def test_a_turn_that_a_takeback_calls_off_does_not_shorten_the_next(match, ada, time):
    match.play("b1")
    time.shift(71 * HOUR)
    assert take_back(match, ada) == [72] * 3


def test_abort_ends_a_game_unrated_until_all_three_have_moved(ada, ben, cleo, dan):
    early, late = (Match(ada, ben, cleo, rated=True) for _ in range(2))
    early.play(*OPENING[:2])
    dan.post(f"{early.url}/abort", expect=403)
    assert ada.post(f"{early.url}/abort")["status"] == "aborted"
    assert refusal(ada, f"{early.url}/abort") == "game_not_active"
    before = late.play(*OPENING)
    assert refusal(ada, f"{late.url}/abort") == "conflict"
    assert (cleo.get(late.url), ada.get("/me")["rating"]["games"]) == (before, 0)


def test_abort_calls_a_waiting_game_off(ada, ben, cleo):
    assert ada.post(f"{Match(ada, ben, cleo, join=False).url}/abort")["abort_reason"] == "cancelled"

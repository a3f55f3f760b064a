import pytest

from tests.support.games import APART, BACK, OPENING, ROUND, Match

HOUR = 3600


def test_an_opponent_can_give_time_on_or_off_turn(ada, ben, cleo, time, told):
    match = Match(ada, ben, cleo, clock={"seconds": HOUR})
    assert ben.post(f"{match.url}/time", {"seconds": 2 * HOUR})["deadline"] == "2027-01-04T15:00:00Z"
    assert told[-1] == ("ada", "time_given")
    ada.post(f"{match.url}/time", {"colour": "Y"})
    assert match.play("a1")["deadline"] == "2027-01-05T13:00:00Z"
    ben.post(f"{match.url}/time", expect=400)


@pytest.mark.parametrize("route", ["time", "takeback"])
def test_a_rated_game_has_no_courtesies(ada, ben, cleo, route):
    match = Match(ada, ben, cleo, rated=True)
    match.play(*OPENING)
    assert "rated" in ben.post(f"{match.url}/{route}", expect=403)["detail"]


def test_a_takeback_needs_both_opponents_and_no_old_ply_plays_into_it(ada, ben, cleo, anyone):
    match = Match(ada, ben, cleo)
    before = match.play("a1")
    match.play("e3", "i9")
    ben.post(f"{match.url}/takeback")
    assert ada.post(f"{match.url}/takeback")["takeback"] == {"colour": "y", "agreed": ["r", "y"]}
    game = cleo.post(f"{match.url}/takeback")
    assert (game["position"], game["moves"][-1], game["takeback"]) == (before["position"], "takeback:y", None)
    for old_ply in range(4):
        assert (
            ben.post(f"{match.url}/moves", {"move": "c1", "ply": old_ply}, expect=409)["code"] == "stale_ply"
        )
    assert ben.post(f"{match.url}/moves", {"move": "e3", "ply": 1}) == game
    game = match.play("c1")
    assert anyone.post("/positions", {"moves": game["moves"]})["position"] == game["position"]


def test_a_takeback_is_refused_by_saying_so_or_by_moving(ada, ben, cleo, told):
    match = Match(ada, ben, cleo)
    assert "no move to take back" in ada.post(f"{match.url}/takeback", expect=400)["detail"]
    match.play("a1")
    ada.post(f"{match.url}/takeback")
    assert cleo.delete(f"{match.url}/takeback")["takeback"] is None
    assert told[-1] == ("ada", "takeback_declined")
    ada.post(f"{match.url}/takeback")
    assert match.play("e3")["takeback"] is None


def test_bots_agree_and_a_search_begun_before_the_takeback_is_dropped(ada, worker):
    match = Match(ada, "bot:1", "bot:1")
    match.play("a1")
    ada.post(f"{match.url}/takeback")
    worker.run()
    assert match.state["moves"] == ["a1", "takeback:r"]


def test_positions_that_were_taken_back_do_not_count_toward_repetition(ada, ben, cleo):
    match = Match(ada, ben, cleo, position=APART)
    match.play(*ROUND, *BACK)
    for client in (cleo, ada, ben):
        client.post(f"{match.url}/takeback")
    assert match.play(BACK[2], *ROUND, *BACK[:2])["status"] == "active"
    assert match.play(BACK[2])["result"]["reason"] == "repetition"


def test_a_takeback_cannot_cross_a_handover(ada, ben, cleo):
    match = Match(ada, ben, cleo, on_leave="caretaker")
    match.play(*OPENING)
    cleo.post(f"{match.url}/resign")
    assert "bring back" in ada.post(f"{match.url}/takeback", expect=400)["detail"]

import pytest

from tests.support.games import APART, OPENING, ROUND, Match, position
from tests.support.vectors import vectors

DAY = 86400


def test_resigning_before_all_three_have_moved_aborts(ada, ben, cleo, told):
    match = Match(ada, ben, cleo, rated=True)
    match.play("a1", "e3")
    game = ada.post(f"{match.url}/resign")
    assert (game["status"], game["result"], game["deadline"]) == ("aborted", None, None)
    assert told[-2:] == [("ben", "aborted"), ("cleo", "aborted")]


def test_resigning_off_turn_while_placing_leaves_the_movers_clock_alone(ada, ben, cleo, time, anyone):
    match = Match(ada, ben, cleo)
    deadline = match.play(*OPENING)["deadline"]
    time.shift(DAY)
    game = ben.post(f"{match.url}/resign")
    assert (game["moves"][-1], game["turn"], game["deadline"]) == ("resign:y", "r", deadline)
    assert anyone.post("/positions", {"moves": game["moves"]})["position"] == game["position"]
    assert match.play("b1")["turn"] == "b"
    assert ben.post(f"{match.url}/resign", expect=409)["code"] == "game_not_active"
    assert ben.post(f"{match.url}/moves", {"move": "c1"}, expect=409)["code"] == "not_your_turn"


def test_the_last_player_left_wins(ada, ben, cleo):
    match = Match(ada, ben, cleo)
    match.play(*OPENING)
    cleo.post(f"{match.url}/resign")
    assert ada.post(f"{match.url}/resign")["result"] == {
        "reason": "win",
        "ranks": {"r": 2, "y": 1, "b": 3},
        "decided_by": None,
    }


def test_a_caretaker_plays_on_and_the_seat_ranks_as_out(ada, ben, cleo, worker, anyone):
    match = Match(ada, ben, cleo, on_leave="caretaker", bot_level=1, rated=True)
    match.play(*OPENING)
    seat = ada.post(f"{match.url}/resign")["seats"][0]
    assert (seat["player"], seat["status"], seat["caretaker"]) == ("ada", "resigned", "bot:1")
    worker.run()
    assert (match.state["ply"], match.state["turn"]) == (4, "y")
    assert "resign:r" not in match.state["moves"]
    game = cleo.post(f"{match.url}/resign")
    assert game["result"] == {"reason": "win", "ranks": {"r": 3, "y": 1, "b": 2}, "decided_by": None}
    assert game["seats"][0]["rating_change"] < 0 < game["seats"][1]["rating_change"]
    record = anyone.send("GET", f"{match.url}/record").text
    assert anyone.post("/records", {"record": record})["result"] == game["result"]


def test_a_handover_off_turn_does_not_disturb_the_mover(ada, ben, cleo, told):
    match = Match(ada, ben, cleo, on_leave="caretaker")
    before = match.play(*OPENING)
    after = ben.post(f"{match.url}/resign")
    assert (after["ply"], after["deadline"]) == (before["ply"], before["deadline"])
    assert told[-2:] == [("ada", "player_left"), ("cleo", "player_left")]


def test_when_no_person_is_left_the_bots_finish_without_searching(ada, worker):
    match = Match(ada, "bot:1", "bot:1")
    match.play("e3")
    worker.run()
    ada.post(f"{match.url}/resign")
    worker.run("default")
    assert (match.state["status"], match.state["result"]["ranks"]["r"]) == ("finished", 3)


def test_a_draw_needs_everyone_and_everyone_is_told(ada, ben, cleo, told, time, worker):
    match = Match(ada, ben, cleo, position=APART)
    ada.post(f"{match.url}/draw")
    assert told[-2:] == [("ben", "draw_offered"), ("cleo", "draw_offered")]
    ben.post(f"{match.url}/draw")
    time.shift(2 * DAY)
    worker.sweep()
    assert match.play(*ROUND)["draw_offers"] == ["r", "y"]
    game = cleo.post(f"{match.url}/draw")
    assert game["result"] == {"reason": "agreement", "ranks": {"r": 1, "y": 1, "b": 1}, "decided_by": None}
    assert told[-3:] == [("ada", "finished"), ("ben", "finished"), ("cleo", "finished")]


def test_an_offer_falls_with_a_withdrawal_a_refusal_or_a_capture(ada, ben, cleo, told):
    match = Match(ada, ben, cleo, position=APART)
    ada.post(f"{match.url}/draw")
    ben.post(f"{match.url}/draw")
    assert ada.delete(f"{match.url}/draw")["draw_offers"] == ["y"]
    game = cleo.delete(f"{match.url}/draw")
    assert (game["draw_offers"], game["draw_declined_by"], told[-1]) == ([], "b", ("ben", "draw_declined"))
    ben.post(f"{match.url}/draw")
    assert match.play("d3-e3xg2")["draw_offers"] == []


def test_an_eliminated_player_has_no_vote_clock_or_penalty(ada, ben, cleo, told):
    match = Match(ada, ben, cleo, position=position("a1 d3 e1 e2", "g2 h1 i1", "i7 i8 i9"))
    match.play("d3-e3xg2")
    assert (match.statuses[1], match.state["turn"], ("ben", "out") in told) == ("eliminated", "b", True)
    assert ben.get("/games?my_turn=true")["results"] == []
    ada.post(f"{match.url}/draw")
    ben.delete(f"{match.url}/draw", expect=409)
    assert cleo.post(f"{match.url}/draw")["result"]["ranks"] == {"r": 1, "y": 3, "b": 1}
    assert ben.get("/me")["reliability"] == 100


@pytest.mark.parametrize("on_leave", ["remove", "caretaker"])
def test_a_draw_is_agreed_when_the_only_holdout_leaves(ada, ben, cleo, on_leave):
    match = Match(ada, ben, cleo, on_leave=on_leave)
    match.play(*OPENING)
    ada.post(f"{match.url}/draw")
    ben.post(f"{match.url}/draw")
    assert cleo.post(f"{match.url}/resign")["result"] == {
        "reason": "agreement",
        "ranks": {"r": 1, "y": 1, "b": 3},
        "decided_by": None,
    }


def test_a_bot_agrees_to_a_draw_in_an_even_game(ada, ben):
    match = Match(ada, ben, "bot:1", position=position("a1 d3 e1 e2", "g2 h1 i1 i2", "g6 h8 i8 i9"))
    ada.post(f"{match.url}/draw")
    assert ben.post(f"{match.url}/draw")["result"]["reason"] == "agreement"


@pytest.mark.parametrize(("verdict", "status"), [("win 7", "finished"), ("loss 6", "active")])
def test_with_equal_marbles_a_bot_refuses_a_draw_only_in_the_duel_that_it_wins(ada, verdict, status):
    duel = next(each["position"] for each in vectors("duels") if each["verdict"] == verdict)
    seats = [ada if letter == duel.split()[1] else "bot:1" for letter in "ryb"]
    game = ada.post(f"{Match(*seats, position=duel).url}/draw")
    assert (game["status"], game["draw_offers"]) == (status, [])


def test_reliability_counts_timeouts_among_games_with_other_people(ada, ben, cleo, time, worker, anyone):
    Match(ada, "bot:1", "bot:1")
    Match(ada, ben, "bot:1")
    for _ in range(3):
        match = Match(ada, ben, cleo)
        match.play(*OPENING)
        for client in (ada, ben, cleo):
            client.post(f"{match.url}/draw")
    # One that is drawn before all have moved does not count.
    match = Match(ada, ben, "bot:1")
    ada.post(f"{match.url}/draw")
    assert ben.post(f"{match.url}/draw")["status"] == "finished"
    time.shift(3 * DAY)
    worker.sweep()
    assert [anyone.get(f"/players/{name}")["reliability"] for name in ("ada", "ben")] == [75, 100]

import pytest

from games.engine import SYMMETRIES, Position
from games.play.analysis import advice
from games.play.models import Hint
from games.service.limits import Limit
from tests.support.games import APART, BACK, OPENING, ROUND, Match


def test_positions_needs_no_account_and_describes_the_board(anyone):
    assert len(anyone.post("/positions")["legal_moves"]) == 45
    found = anyone.post("/positions", {"position": APART, "moves": ["D3-E3 x G2"]})
    assert found["triads"] == [
        {"colour": "r", "size": "short", "holes": ["e1", "e2", "e3"], "crossed": False}
    ]
    assert found["vulnerable"] == ["a1", "g6", "h3", "h6", "i1", "i2", "i8", "i9"]
    assert found["over"] is False


def test_positions_knows_repetition(anyone):
    found = anyone.post("/positions", {"position": APART, "moves": (ROUND + BACK) * 2})
    assert (found["over"], found["legal_moves"], found["result"]["reason"]) == (True, [], "repetition")


@pytest.mark.parametrize(
    ("body", "code", "reason"),
    [
        ({"moves": ["e3", "e3"]}, "illegal_move", "move 2: e3 holds"),
        ({"moves": ["e3", ""]}, "malformed_move", "move 2"),
        ({"position": "r"}, "invalid_position", "five parts"),
        ({"moves": "e3"}, "invalid", "moves"),
    ],
)
def test_positions_says_what_is_wrong(anyone, body, code, reason):
    problem = anyone.post("/positions", body, expect=400)
    assert (problem["code"], reason in problem["detail"]) == (code, True)


def test_a_hint_is_found_by_a_worker_even_if_the_first_task_is_lost(ada, worker, time, monkeypatch):
    monkeypatch.setattr(advice, "HINT_SECONDS", 0.05)
    assert ada.send("POST", "/hints", {"position": APART})["Retry-After"] == "1"
    worker.lose_everything()
    time.shift(600)
    worker.sweep()
    assert (
        ada.post("/hints", {"position": APART})["move"]
        in ada.post("/positions", {"position": APART})["legal_moves"]
    )


def test_no_hint_is_given_in_ones_own_running_rated_game(ada, ben, cleo, dan):
    match = Match(ada, ben, cleo, rated=True)
    now = Position.from_text(match.play("a1", "c1", "h2")["position"])
    for body in ({"moves": match.state["moves"]}, {"position": str(now.mapped(SYMMETRIES[3]))}):
        assert "running rated" in ben.post("/hints", body, expect=403)["detail"]
    dan.post("/hints", {"position": str(now)}, expect=202)
    ada.post("/hints", {"moves": Match(ada, ben, cleo).play(*OPENING)["moves"]}, expect=202)


def test_hints_are_rate_limited_but_waiting_for_one_is_free(ada, rate_limits, time, monkeypatch):
    monkeypatch.setattr(advice, "HINTS", Limit("hints", 1, 3600))
    for _ in range(2):
        ada.post("/hints", {"moves": ["a1"]}, expect=202)
    for _ in range(2):
        assert ada.post("/hints", {"moves": ["b1"]}, expect=429)["code"] == "rate_limited"


def test_a_review_is_computed_once_after_the_game(ada, ben, cleo, anyone, worker):
    match = Match(ada, ben, cleo, position=APART)
    match.play(*ROUND)
    assert ada.post(f"{match.url}/review", expect=409)["code"] == "game_not_active"
    for client in (ada, ben, cleo):
        client.post(f"{match.url}/draw")
    anyone.get(f"{match.url}/review", expect=404)
    worker.lose_everything()
    for client in (ada, ben):
        client.post(f"{match.url}/review", expect=202)
    worker.run("none")
    assert len(worker.held) == 1
    worker.run()
    review = anyone.get(f"{match.url}/review")["review"]
    assert review["line"] == list(ROUND)
    assert len(review["chances"]) == len(ROUND) + 1
    assert ben.post(f"{match.url}/review")["review"] == review


def test_a_hint_gives_its_reason_and_plays_for_the_ending(ada, worker, monkeypatch):
    monkeypatch.setattr(advice, "HINT_SECONDS", 0.05)

    def hint(**body):
        assert ada.post("/hints", body, expect=202)["reason"] is None
        worker.run()
        return ada.post("/hints", body)

    late = {"position": APART.replace(" 0 standard", " 29 standard"), "ending": "captures"}
    behind, ahead = hint(**late, capturers="b"), hint(**late, capturers="r")
    assert behind["reason"].startswith(f"The bot would play {behind['move']}. It makes the Triad e1 e2 e3")
    assert (behind["line"][0], len(behind["line"]) > 3) == (behind["move"], True)
    assert ahead["reason"].endswith("It stops play with Red ahead on captures.")
    assert ahead["line"] == [ahead["move"]]
    repeating = hint(position=APART, ending="captures", capturers="b", moves=((ROUND + BACK) * 2)[:-1])
    assert repeating["reason"] == "The bot would play g7-g6. It stops play with Blue ahead on captures."


def test_a_hint_stored_without_its_line_has_a_reason(ada):
    Hint.objects.create(position=APART, move="d3-e3xg2")
    found = ada.post("/hints", {"position": APART})
    assert (found["line"], "captures Yellow’s g2" in found["reason"]) == (["d3-e3xg2"], True)

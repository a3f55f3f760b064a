import pytest

from tests.support.games import APART, OPENING, ROUND, Match, position


def branch(replies, answer, *later):
    return {"if": replies.split(), "then": answer, "next": list(later)}


@pytest.fixture
def moving(ada, ben, cleo):
    """Red has moved, and so has two replies to wait for."""
    match = Match(ada, ben, cleo, position=APART)
    match.play("a1-b1")
    return match


def test_a_placing_list_takes_the_best_hole_that_is_still_free(ada, ben, cleo, told):
    match = Match(ada, ben, cleo)
    ben.put(f"{match.url}/plan", {"placements": ["E3", "c2", "d1", "d2"]})
    assert match.play("e3")["moves"] == ["e3", "c2"]
    assert told[-2:] == [("ben", "plan_fired"), ("cleo", "turn")]
    assert ben.get(f"{match.url}/plan")["placements"] == ["d1", "d2"]
    assert match.play("d1", "d2")["turn"] == "y"
    assert told[-2:] == [("ben", "plan_lapsed"), ("ben", "turn")]


def test_three_lists_play_the_whole_placing_at_once(ada, ben, cleo):
    match = Match(ada, ben, cleo)
    for client in (cleo, ben, ada):
        client.put(f"{match.url}/plan", {"placements": match.state["legal_moves"]})
    assert (match.state["ply"], match.state["position"].split()[2]) == (27, "0,0,0")
    assert ada.get(f"{match.url}/plan")["placements"] == []


@pytest.mark.parametrize(("replies", "answer"), [(ROUND[1:], "d3-e3xg1"), (("g2-g1", "g6-f6"), "b1-a1")])
def test_the_most_exact_branch_is_played(ada, moving, replies, answer):
    tree = [branch("any any", "b1-c1"), branch("g2-g1 any", "b1-a1"), branch("G2G1 g6-g7", "d3-e3xg1")]
    ada.put(f"{moving.url}/plan", {"conditions": tree})
    assert moving.play(*replies)["moves"][-1] == answer


def test_a_tree_is_followed_for_several_turns(ada, moving):
    ada.put(f"{moving.url}/plan", {"conditions": [branch("any any", "b1-a1", branch("g1-g2 any", "a1-b2"))]})
    moving.play("g2-g1", "g6-g7", "g1-g2")
    assert ada.get(f"{moving.url}/plan")["conditions"] == [branch("any", "a1-b2")]
    assert moving.play("g7-g6")["moves"][-1] == "a1-b2"


def test_a_plan_lapses_on_a_reply_that_it_does_not_cover(ada, moving, told):
    ada.put(f"{moving.url}/plan", {"conditions": [branch("g2-g1 any", "b1-a1")]})
    moving.play("g2-g3")
    assert ("ada", "plan_lapsed") in told
    assert moving.play("g6-g7")["turn"] == "r"


def test_a_plan_is_checked_again_when_it_is_played(ada, moving, told):
    ada.put(f"{moving.url}/plan", {"conditions": [branch("any any", "e2-f2")]})
    assert moving.play("g2-f2", "g6-g7")["turn"] == "r"
    assert told[-2:] == [("ada", "plan_lapsed"), ("ada", "turn")]


def test_a_plan_lapses_when_a_leaver_changes_the_board(ada, cleo, moving, told):
    moving.play("g2-g1", "g6-g7", "b1-a1")
    ada.put(f"{moving.url}/plan", {"conditions": [branch("any any", "a1-b1")]})
    cleo.post(f"{moving.url}/resign")
    assert ("ada", "plan_lapsed") in told
    assert moving.play("g1-g2")["turn"] == "r"


def nested(depth):
    return [branch("any any", "b1-a1", *nested(depth - 1))] if depth else []


@pytest.mark.parametrize(
    ("plan", "code", "reason"),
    [
        ({"conditions": [branch("any any", "b1-i5")]}, "illegal_move", "not adjacent"),
        ({"conditions": [branch("g6-g7 any", "b1-a1")]}, "illegal_move", "move one of Yellow's"),
        (
            {"conditions": [branch("any any", "b1-a1", branch("any any", "b1-a1"))]},
            "illegal_move",
            "b1 is empty",
        ),
        ({"conditions": [branch("any", "b1-a1")]}, "invalid", "too few"),
        ({"conditions": [branch("any any any", "b1-a1")]}, "invalid", "too many"),
        ({"conditions": [branch("any any", "soon")]}, "malformed_move", "soon"),
        ({"conditions": [branch("any any", "b1-a1")] * 2}, "invalid", "two branches"),
        ({"conditions": [branch("any any", "b1-a1")] * 101}, "invalid", "100 branches"),
        ({"conditions": nested(13)}, "invalid", "12 moves deep"),
        ({"conditions": [{"then": 3}]}, "invalid", "conditions.0 must look like"),
        ({"placements": ["c1"]}, "invalid", "no marbles left to place"),
    ],
)
def test_a_plan_is_checked_when_it_is_saved(ada, moving, plan, code, reason):
    problem = ada.put(f"{moving.url}/plan", plan, expect=400)
    assert (problem["code"], reason in problem["detail"]) == (code, True)


def test_a_plan_made_for_an_older_position_is_refused(ada, moving):
    assert ada.put(f"{moving.url}/plan", {"ply": 0}, expect=409)["code"] == "stale_ply"


def test_a_plan_is_private_down_to_the_etag_and_can_be_dropped(ada, ben, cleo):
    match = Match(ada, ben, cleo)
    before = ada.send("GET", match.url)
    ben.put(f"{match.url}/plan", {"placements": ["c2"]})
    after = ada.send("GET", match.url)
    assert (after["ETag"], after.json()) == (before["ETag"], before.json())
    assert ada.get(f"{match.url}/plan")["placements"] == []
    ben.delete(f"{match.url}/plan", expect=204)
    assert match.play(OPENING[0])["turn"] == "y"


@pytest.mark.parametrize(("wanted", "moves"), [(True, ["i1-i2", "c2-d2"]), (False, ["i1-i2"])])
def test_an_only_move_is_played_for_those_who_ask(ada, ben, cleo, wanted, moves):
    ada.patch("/me", {"auto_only_move": wanted})
    hemmed_in = position("a1 b1 b2 c2", "c1 d3 h1", "c3 i1 i9", turn="b")
    assert Match(ada, ben, cleo, position=hemmed_in).play("i1-i2")["moves"] == moves

"""The options `ending` and `opening`, wherever a game goes."""

from importlib import import_module

import pytest
from django.apps import apps

from games.engine import SYMMETRIES, Ending, Position
from games.play.models import Game, Hint
from games.search.openings import dealt_boards
from tests.support.games import APART, BACK, CAPTURE, ROUND, SHUFFLE, Match, position, won_duel
from tests.support.vectors import vectors

pytestmark = pytest.mark.usefixtures("worker")

NOBODY = {"r": 0, "y": 0, "b": 0}


def _shortest(**wanted):
    alike = (each for each in vectors("endings") if wanted.items() <= each.items())
    return min(alike, key=lambda each: len(each["moves"]))


def test_a_rated_game_is_decided_on_captures_and_its_record_says_so(ada, ben, cleo, anyone):
    vector = _shortest(decided_by="captures", variant="standard")
    match = Match(ada, ben, cleo, ending=" Captures", rated=True)
    game = match.play(*vector["moves"])
    result = {"reason": vector["reason"], "ranks": vector["ranks"], "decided_by": "captures"}
    assert (game["result"], game["captures"], game["ending"]) == (result, vector["captures"], "captures")
    assert match.state["result"] == result
    by_gain = sorted(game["seats"], key=lambda seat: -seat["rating_change"])
    assert [vector["ranks"][seat["colour"]] for seat in by_gain] == sorted(vector["ranks"].values())

    record = ada.send("GET", f"{match.url}/record").content.decode()
    assert '[Ending "captures"]' in record
    read = anyone.post("/records", {"record": record})
    assert (read["result"], read["captures"], read["ending"]) == (result, vector["captures"], "captures")
    replayed = anyone.post("/positions", {"moves": vector["moves"], "ending": "captures"})
    assert (replayed["result"], replayed["captures"], replayed["legal_moves"]) == (
        result,
        vector["captures"],
        [],
    )


@pytest.mark.parametrize(
    ("options", "ranks", "decided_by"),
    [({}, (1, 1, 1), None), ({"ending": "captures"}, (1, 2, 2), "captures")],
)
def test_an_old_request_keeps_the_old_rules(ada, ben, cleo, options, ranks, decided_by):
    game = Match(ada, ben, cleo, position=APART, **options).play(CAPTURE, *SHUFFLE)
    assert game["result"] == {
        "reason": "repetition",
        "ranks": dict(zip("ryb", ranks, strict=True)),
        "decided_by": decided_by,
    }
    assert (game["captures"], game["opening"]) == (NOBODY | {"r": 1}, "placed")


def test_an_agreed_draw_is_a_draw_and_whoever_leaves_is_last_whatever_the_count(ada, ben, cleo):
    agreed, left = (Match(ada, ben, cleo, position=APART, ending="captures") for _ in range(2))
    for match in (agreed, left):
        match.play(CAPTURE, *SHUFFLE[:2])
    for client in (ada, ben, cleo):
        game = client.post(f"{agreed.url}/draw")
    assert game["result"] == {"reason": "agreement", "ranks": {"r": 1, "y": 1, "b": 1}, "decided_by": None}
    ada.post(f"{left.url}/resign")
    game = left.play(*("g1-g2", "g7-g6", "g2-g1", "g6-g7") * 2)
    assert (game["result"]["ranks"], game["captures"]["r"]) == ({"r": 3, "y": 1, "b": 1}, 1)


def test_a_capture_that_is_taken_back_does_not_count_nor_in_a_game_stored_before(ada, ben, cleo):
    match = Match(ada, ben, cleo, position=APART)
    match.play(*ROUND, *BACK, CAPTURE)
    for client in (ada, ben, cleo):
        game = client.post(f"{match.url}/takeback")
    assert game["captures"] == NOBODY
    match.play(CAPTURE)
    for client in (cleo, ada):
        client.post(f"{match.url}/resign")
    stored = match.state
    assert (stored["captures"]["r"], stored["result"]["ranks"]) == (1, {"r": 2, "y": 1, "b": 3})
    Game.objects.update(capturers="", ranks="")
    import_module("games.play.migrations.0006_fill_results_and_captures").fill(apps, None)
    assert match.state == stored


def test_thirty_quiet_moves_stop_only_a_game_under_captures(ada, ben, cleo):
    late = APART.replace(" 0 standard", " 29 standard")
    assert Match(ada, ben, cleo, position=late).play(ROUND[0])["result"] is None
    assert (
        Match(ada, ben, cleo, position=late, ending="captures").play(ROUND[0])["result"]["reason"] == "quiet"
    )
    over = {"seats": ["me", "ben", "cleo"], "position": late.replace(" 29 ", " 30 "), "ending": "captures"}
    assert ada.post("/games", over, expect=400)["code"] == "invalid_position"


@pytest.mark.parametrize("variant", ["standard", "blockers"])
def test_a_quick_game_is_dealt_rated_and_dealt_anew_for_its_rematch(ada, ben, cleo, variant):
    match = Match(ada, ben, cleo, opening="quick", ending="captures", rated=True, variant=variant)
    game = match.state
    start = Position.from_text(game["start"])
    assert {str(start.mapped(each)).split()[0] for each in SYMMETRIES} & set(dealt_boards())
    assert game["start"].endswith(f" r 0,0,0 0 {variant}")
    assert (game["position"], game["opening"], game["rated"]) == (game["start"], "quick", True)
    ada.post(f"{match.url}/abort")
    starts = set()
    for _ in range(3):
        again = ada.post(f"{match.url}/rematch", expect=201)
        assert (again["opening"], again["ending"], again["rated"]) == ("quick", "captures", True)
        starts.add(ada.post(f"/games/{again['id']}/decline")["start"])
    assert starts != {game["start"]}


def test_a_quick_game_cannot_be_given_a_position(ada):
    body = {"seats": ["me", "open", "open"], "opening": "quick", "position": APART}
    assert "is dealt its position" in ada.post("/games", body, expect=400)["detail"]


def test_matching_and_the_lobby_keep_the_options_apart(ada, ben, cleo, dan):
    new = {"ending": "captures", "opening": "quick"}
    opened = ada.post("/lobby/find", new, expect=201)
    assert ben.post("/lobby/find", {}, expect=201)["ending"] == "draw"
    assert cleo.post("/lobby/find", {"ending": "captures"}, expect=201)["opening"] == "placed"
    assert dan.post("/lobby/find", new)["id"] == opened["id"]
    assert [len(ada.every(f"/lobby?{query}")) for query in ("ending=captures", "opening=quick", "")] == [
        2,
        1,
        3,
    ]


def test_a_hint_is_kept_apart_by_ending_and_by_who_has_captured(ada):
    after = ada.post("/positions", {"position": APART, "moves": [CAPTURE]})["position"]
    for body in ({"position": after}, {"position": after, "ending": "captures"}):
        assert ada.post("/hints", body, expect=202)["position"] == after
    ada.post("/hints", {"position": APART, "moves": [CAPTURE], "ending": "captures"}, expect=202)
    ada.post("/hints", {"position": after, "capturers": "r", "ending": "captures"}, expect=202)
    for capturers in ("red", "r" * 17):
        ada.post("/hints", {"position": after, "capturers": capturers}, expect=400)
    assert Hint.objects.count() == 3
    found = {(hint.history().ending, hint.history().captures) for hint in Hint.objects.all()}
    assert found == {("draw", (0, 0, 0)), ("captures", (0, 0, 0)), ("captures", (1, 0, 0))}


def test_a_duel_is_looked_up_within_the_quiet_moves_that_are_left(anyone):
    duel = won_duel()[0]
    assert anyone.post("/positions", {"position": duel})["endgame"] == {"winner": duel.split()[1], "plies": 7}
    late = {"position": duel.replace(" 0 standard", " 25 standard"), "ending": "captures"}
    assert anyone.post("/positions", late)["endgame"] == {"winner": None, "plies": None}
    assert anyone.post("/positions")["endgame"] is None


@pytest.mark.parametrize(("ending", "status"), [("draw", "finished"), ("captures", "active")])
def test_a_bot_that_leads_on_captures_refuses_a_draw_with_no_more_marbles(ada, ending, status):
    start = position("a1 b1 i3 i7", "g2 h3 i1 i5", "g6 h6 e5 i9", quiet=Ending(ending).quiet_limit - 1)
    match = Match(ada, "bot:2", "bot:2", position=start, ending=ending)
    Game.objects.update(capturers="yy")
    assert ada.post(f"{match.url}/draw")["status"] == status


def test_a_plan_cannot_go_on_past_the_ending_unless_a_reply_may_capture(ada, ben, cleo):
    late = APART.replace(" 0 standard", " 29 standard")
    match = Match(ada, ben, cleo, position=late, ending="captures")
    for reply, status in ((ROUND[0], 400), ("any", 200)):
        ben.put(f"{match.url}/plan", {"conditions": [{"if": [reply], "then": ROUND[1]}]}, expect=status)

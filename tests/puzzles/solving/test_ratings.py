from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from puzzles import user_data
from puzzles.models import Attempt, Puzzle, Solver
from puzzles.solving import results
from puzzles.solving.glicko import Rating, rate
from tests.puzzles import examples
from tests.puzzles.examples import add, own_moves, wrong_move


def rating_of(client):
    return client.get("/puzzles/dashboard")["rating"]


def test_the_worked_example_in_glickmans_paper():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    value, deviation, volatility = rate(Rating(1500, 200, 0.06), games)
    # The paper rounds as it goes, and prints 1464.06, 151.52 and 0.05999.
    assert value == pytest.approx(1464.06, abs=0.011)
    assert deviation == pytest.approx(151.52, abs=0.005)
    assert volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_great_upset_raises_the_volatility():
    assert rate(Rating(1000, 50), [(Rating(2900, 50), 1)] * 3).volatility > 0.06


def test_the_first_attempt_is_rated_for_player_and_puzzle(ada, puzzle, attempt):
    assert not attempt(ada, puzzle, own_moves(puzzle)[:1])["rated"]
    answer = attempt(ada, puzzle, own_moves(puzzle))
    expected = rate(Rating(), [(puzzle.glicko, 1)])
    assert answer["rated"]
    assert (answer["mine"]["rating"], answer["mine"]["change"]) == (
        round(expected.value),
        round(expected.value) - 1500,
    )
    assert Puzzle.objects.get().glicko == pytest.approx(rate(puzzle.glicko, [(Rating(), 0)]))
    assert ada.get(f"/puzzles/{puzzle.pk}")["themes"] == puzzle.themes.split()

    assert not attempt(ada, puzzle, own_moves(puzzle))["rated"]
    assert not attempt(ada, puzzle, [wrong_move(puzzle)])["rated"]
    assert rating_of(ada) == {
        "value": round(expected.value),
        "deviation": round(expected.deviation),
        "attempts": 1,
    }


@pytest.mark.parametrize(
    ("route", "result"), [("attempts", "wrong"), ("hints", "hinted"), ("solution", "gave_up")]
)
def test_a_slip_a_hint_or_a_look_ends_the_rated_attempt(ada, puzzle, attempt, route, result):
    first = attempt(ada, puzzle, [wrong_move(puzzle)] if route == "attempts" else [], route)
    assert (first["rated"], first["mine"]["result"]) == (True, result)
    assert first["mine"]["change"] < 0
    assert (ada.get(f"/puzzles/{puzzle.pk}")["themes"] is None) == (route != "solution")
    assert not attempt(ada, puzzle, own_moves(puzzle))["rated"]
    assert rating_of(ada)["value"] == first["mine"]["rating"]
    assert Puzzle.objects.get().rating > puzzle.rating


def test_a_visitor_changes_no_rating(anyone, puzzle, attempt):
    assert attempt(anyone, puzzle, own_moves(puzzle))["mine"] is None
    assert (Puzzle.objects.get().rating, Attempt.objects.count()) == (puzzle.rating, 0)


@pytest.mark.django_db(transaction=True)
def test_of_simultaneous_attempts_one_for_each_player_is_rated(ada, ben):
    [puzzle] = add(examples.CAPTURE)

    def solve(player):
        try:
            return results.record(player=player, puzzle=puzzle, result="solved")[1]
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(solve, [ada.player, ben.player] * 4)) == 2
    assert Puzzle.objects.get().plays == 2


def test_failures_come_back_until_they_are_solved_later(ada, attempt):
    first, second = add(examples.CAPTURE, examples.WIN)
    ada.get("/puzzles/retry", expect=404)
    for puzzle in (first, second):
        attempt(ada, puzzle, [wrong_move(puzzle)])
        attempt(ada, puzzle, own_moves(puzzle))
    assert ada.get("/puzzles/retry")["id"] == first.pk
    attempt(ada, first, [wrong_move(first)], retry=True)
    assert ada.get("/puzzles/retry")["id"] == second.pk
    attempt(ada, second, own_moves(second), retry=True)
    assert [one["id"] for one in ada.every("/puzzles/history?to_retry=true")] == [first.pk]
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        attempt(ada, first, own_moves(first))
    ada.get("/puzzles/retry", expect=404)
    assert [one["id"] for one in ada.every("/puzzles/history?limit=1")] == [second.pk, first.pk]


def test_the_dashboard_tallies_by_theme_and_goal(ada, attempt):
    solved, failed = add(examples.TWICE, examples.WIN)
    attempt(ada, solved, own_moves(solved))
    attempt(ada, failed, [wrong_move(failed)])
    board = ada.get("/puzzles/dashboard")
    assert (board["total"]["attempts"], board["total"]["solved"], board["total"]["to_retry"]) == (2, 1, 1)
    for row in board["themes"]:
        has = [row["key"] in puzzle.themes.split() for puzzle in (solved, failed)]
        assert (row["attempts"], row["solved"]) == (sum(has), has[0])
    kinds = {row["key"]: row["performance"] for row in board["kinds"]}
    assert kinds["win"] == round(Puzzle.objects.get(pk=failed.pk).rating - 400)
    assert kinds["defend"] is None
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        assert ada.get("/puzzles/dashboard?days=7")["total"]["attempts"] == 0


def test_a_player_who_has_tried_has_one_vote(ada, ben, anyone, puzzle, attempt):
    path = f"/puzzles/{puzzle.pk}/vote"
    anyone.post(path, {"vote": 1}, expect=401)
    ada.post(path, {"vote": 1}, expect=409)
    for client in (ada, ben):
        attempt(client, puzzle, own_moves(puzzle))
    ada.post(path, {"vote": 2}, expect=400)
    votes = [(ada, 1), (ada, 1), (ben, 1), (ada, -1), (ada, 0)]
    assert [client.post(path, {"vote": vote})["votes"] for client, vote in votes] == [1, 1, 2, 0, 1]


def test_a_players_data_is_exported_and_erased(ada, ben, puzzle, attempt):
    for client in (ada, ben):
        attempt(client, puzzle, own_moves(puzzle))
        client.post(f"/puzzles/{puzzle.pk}/vote", {"vote": 1})
        client.post("/puzzles/streaks", expect=201)
    [exported] = user_data.export(ada.player)["puzzles"]["attempts"]
    assert (exported["puzzle"], exported["result"], exported["vote"]) == (puzzle.pk, "solved", 1)
    user_data.erase(ada.player)
    assert Attempt.objects.get().player == Solver.objects.get().player == ben.player
    assert (Puzzle.objects.get().votes, ada.player.puzzle_runs.count()) == (1, 0)

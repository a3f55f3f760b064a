from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from puzzles import selectors
from puzzles.models import Puzzle, Run, Solver
from puzzles.solving import results
from tests.puzzles.examples import own_moves, wrong_move


def puzzle_of(shown):
    return Puzzle.objects.get(pk=shown["id"])


@pytest.mark.parametrize("rating", [1200, 1800])
def test_the_next_puzzle_is_near_the_players_rating(ada, anyone, catalog, rating):
    Solver.objects.create(player=ada.player, rating=rating)
    for _ in range(5):
        assert abs(ada.get("/puzzles/next")["rating"] - rating) < 200
        assert abs(anyone.get(f"/puzzles/next?rating={rating}")["rating"] - rating) < 200


def test_a_theme_is_worked_through_without_a_repeat(ada, catalog):
    wanted = selectors.on_offer().filter(themes__contains="double-threat", kind="capture")
    seen = []
    for _ in wanted:
        seen.append(ada.get("/puzzles/next?theme=Double+Threat&kind=capture")["id"])
        results.record(player=ada.player, puzzle=wanted.get(pk=seen[-1]), result="gave_up")
    assert len(seen) > 5
    assert sorted(seen) == sorted(puzzle.pk for puzzle in wanted)
    ada.get("/puzzles/next?theme=double_threat&kind=capture", expect=404)


def test_an_unknown_theme_is_refused_with_the_known_ones(anyone):
    detail = anyone.get("/puzzles/next?theme=fork", expect=400)["detail"]
    themes = [theme["theme"] for theme in anyone.every("/puzzles/themes")]
    assert len(themes) == 13
    assert all(theme in detail for theme in themes)


@pytest.mark.parametrize("who", ["anyone", "ada"])
def test_a_streak_gets_harder_until_the_first_slip(request, catalog, attempt, who):
    client = request.getfixturevalue(who)
    streak, ratings = client.post("/puzzles/streaks", expect=201), []
    for length in range(1, 9):
        puzzle = puzzle_of(streak["puzzle"])
        ratings.append(puzzle.rating)
        streak = attempt(client, puzzle, own_moves(puzzle), streak=streak["id"])["streak"]
        assert (streak["length"], streak["over"]) == (length, False)
    assert attempt(client, puzzle, own_moves(puzzle), streak=streak["id"])["streak"] == streak
    assert ratings == sorted(ratings)
    assert ratings[-1] > ratings[0] + 200

    last = puzzle_of(streak["puzzle"])
    attempt(client, last, [wrong_move(last)], streak=streak["id"])
    attempt(client, last, own_moves(last), streak=streak["id"])
    ended = client.get(f"/puzzles/streaks/{streak['id']}")
    assert (ended["length"], ended["over"]) == (8, True)
    assert [solver.best_run for solver in Solver.objects.all()] == ([8] if client.player else [])


def test_a_hint_ends_a_streak(anyone, puzzle, attempt):
    streak = anyone.post("/puzzles/streaks", expect=201)
    assert attempt(anyone, puzzle, [], "hints", streak=streak["id"])["streak"]["over"]


def test_a_streak_is_its_players_alone_and_is_forgotten_in_time(ada, ben, anyone, puzzle, worker):
    streak = ada.post("/puzzles/streaks", expect=201)["id"]
    for other in (ben, anyone):
        other.get(f"/puzzles/streaks/{streak}", expect=404)
        other.post(f"/puzzles/{puzzle.pk}/solution", {"streak": streak}, expect=404)
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        worker.sweep()
    assert not Run.objects.exists()


def test_a_streak_is_unrated_and_can_be_resumed_until_it_ends(ada, catalog, attempt):
    ada.get("/puzzles/streaks/current", expect=404)
    streak = ada.post("/puzzles/streaks", expect=201)
    first = puzzle_of(streak["puzzle"])
    solved = attempt(ada, first, own_moves(first), streak=streak["id"])
    assert ada.get("/puzzles/streaks/current") == solved["streak"]
    failed = attempt(ada, puzzle_of(solved["streak"]["puzzle"]), [], "solution", streak=streak["id"])
    assert [(each["rated"], each["mine"]["change"]) for each in (solved, failed)] == [(False, 0)] * 2
    assert (Solver.objects.get().rating, Puzzle.objects.filter(plays__gt=0).count()) == (1500, 0)
    ada.get("/puzzles/streaks/current", expect=404)
    other = selectors.next_puzzle(ada.player)
    assert attempt(ada, other, [], "solution", streak=streak["id"])["rated"]


@pytest.mark.parametrize("route", ["attempts", "hints", "solution"])
def test_a_failed_retry_rests_before_it_comes_again(ada, puzzle, attempt, route):
    attempt(ada, puzzle, [wrong_move(puzzle)])
    assert ada.get("/puzzles/retry")["id"] == puzzle.pk
    attempt(ada, puzzle, [wrong_move(puzzle)] if route == "attempts" else [], route, retry=True)
    assert "comes back within 10 minutes" in ada.get("/puzzles/retry", expect=404)["detail"]
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        assert ada.get("/puzzles/retry")["id"] == puzzle.pk

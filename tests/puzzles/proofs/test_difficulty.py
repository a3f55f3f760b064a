"""First ratings, from simulated solvers."""

from statistics import mean, median

import pytest

from games.search.prover.goal import Goal, Kind, Situation
from puzzles.proofs import difficulty, solutions
from puzzles.proofs.difficulty import GRADES
from tests.puzzles.examples import prover, shipped_one, the_set
from tests.puzzles.explanations.test_themes import CASES, legal_line

pytestmark = pytest.mark.once


def turns(start, line):
    prover().allow(None)
    return difficulty.turns_of(prover(), start, tuple(line), [])


def test_two_plain_short_triads_are_easier_than_three_threats_on_a_full_board():
    assert shipped_one("p6vvaeeho").rating + 500 < shipped_one("p2sjyyygh").rating


def test_a_longer_line_is_harder_only_for_solvers_with_a_blind_spot():
    same_but_for_size = [
        turns(Situation.start(position, Goal(Kind.CAPTURE, 1, 1)), legal_line(position, line))
        for position, line, _ in (CASES[0], CASES[2], CASES[3])
    ]
    short, medium, long = map(difficulty.rating, same_but_for_size)
    assert short < medium < long
    clear_sighted = [grade._replace(sight=(1, 1, 1)) for grade in GRADES]
    assert {difficulty.rating(one, clear_sighted) for one in same_but_for_size} == {difficulty.LEAST}


def test_each_grade_solves_more_than_the_one_below():
    sample = [turns(Situation.start(one.position, one.goal), one.solution) for one in the_set()[::150]]
    shares = [mean(column) for column in zip(*map(difficulty.scores, sample), strict=True)]
    assert shares == sorted(set(shares))
    assert shares[0] < 0.25 < 0.75 < shares[-1]


def test_the_shipped_ratings_spread_around_a_new_solvers():
    ratings = sorted(one.rating for one in the_set())
    assert 1350 < median(ratings) < 1650
    assert ratings[100] < 1000 < 2000 < ratings[-100]


def test_the_shipped_files_hold_what_the_code_works_out():
    for one in the_set()[::100]:
        assert solutions.study(prover(), Situation.start(one.position, one.goal), one.solution) == one

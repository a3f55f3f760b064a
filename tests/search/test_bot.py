import time
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

import pytest

from benchmarks.search.differential import positions_from_play
from benchmarks.search.series import one_against_two
from games.engine import (
    PASS,
    Cause,
    Colour,
    History,
    IllegalMove,
    Leave,
    Position,
    Variant,
    legal_moves,
)
from games.engine.beginner import beginner_move, threats
from games.search import kernel
from games.search.bot import best_move, choose_move
from games.search.levels import LEVELS
from games.search.prover.goal import Kind
from games.search.searcher import Limits, Root, Searcher
from games.search.tree.scores import DECIDED
from puzzles.catalog import shipped
from tests.support.vectors import vectors

WIN_IN_TWO = "./../.../..../...../rrr.b./.....b./.....bbb/......... b 0,0,0 0 standard"
SEVEN_AGAINST_FIVE = "./yy/rrr/..../...../.y..../.r....r/yrr....y/......... r 0,0,0 0"
EVEN_PAIR = "r/.y/.../...r/y..../r...../....y../......r./y.r.....y r 0,0,0 0"
AHEAD_OF_TWO = "./yy/rrr/..../...../.y...b/.r....r/yrr...b./....b...b r 0,0,0 0"


def at(text):
    return History.from_position(Position.from_text(text))


def running(count, seed):
    positions = islice(positions_from_play(seed), 0, 23 * count, 23)
    return [History.from_position(position) for position in positions if not position.is_over]


@pytest.mark.parametrize("level", [2, 3, 4])
def test_moves_are_legal_in_positions_from_play(level):
    rng = Random(level)
    for history in running(120, seed=level):
        assert choose_move(history, level, rng) in legal_moves(history.position)


def test_moves_are_legal_under_every_ruling():
    histories = [at(case["position"]) for case in vectors("rulings")]
    moves = {history: best_move(history, nodes=2000).move for history in histories if not history.result}
    assert all(move in legal_moves(history.position) for history, move in moves.items())
    assert PASS in moves.values()


def test_level_one_is_the_beginner():
    for history in running(10, seed=1):
        assert choose_move(history, 1, Random(5)) == beginner_move(history, Random(5))


def test_each_level_searches_more_and_errs_less():
    levels = list(LEVELS.values())[1:]
    assert [level.whim for level in levels] == [level.noise for level in levels]
    assert list(LEVELS) == list(range(1, 9))
    assert [level.nodes for level in levels] == sorted({level.nodes for level in levels})
    assert [level.noise for level in levels] == sorted({level.noise for level in levels}, reverse=True)


def test_a_middle_level_beats_two_beginners():
    rng = Random(1)
    steady, beginner = (partial(choose_move, level=level, rng=rng) for level in (4, 1))
    assert sum(one_against_two(steady, beginner, [Variant.STANDARD], games=12, seed=1)) >= 8


def test_more_nodes_play_better_among_three():
    def searching(nodes):
        return lambda history: best_move(history, nodes=nodes).move

    assert sum(one_against_two(searching(6000), searching(100), list(Variant), games=18, seed=1)) >= 9


def test_a_search_goes_on_when_its_tree_is_full():
    found = best_move(History.from_position(Position.start()), nodes=7_500_000)
    assert 7_500_000 <= found.nodes < 7_501_000
    assert found.move in legal_moves(Position.start())


def test_the_same_seed_gives_the_same_move_and_other_seeds_other_openings():
    start = History.from_position(Position.start())
    moves = [choose_move(start, 5, Random(seed)) for seed in range(12)]
    assert moves == [choose_move(start, 5, Random(seed)) for seed in range(12)]
    assert len(set(moves)) >= 5


def test_a_caretaker_plays_a_seat_that_ranks_as_out():
    for history in running(30, seed=4):
        history = history.handed_over(history.position.turn)
        if not history.result:
            assert choose_move(history, 3, Random(1)) in legal_moves(history.position)


def test_knocking_out_the_only_other_contender_is_a_win():
    history = at("y/../.../y.../..y../rr..../..r..b./b...r.../......b.. r 0,0,0 0 standard")
    advice = best_move(history.handed_over(Colour.YELLOW), nodes=5000)
    assert advice.score >= DECIDED
    assert history.position.owner(advice.move.capture) is Colour.BLUE


def test_plays_on_after_someone_leaves_during_the_placing():
    history, rng = History.from_position(Position.start()), Random(1)
    for _ in range(5):
        history = history.after(choose_move(history, 2, rng))
    history = history.after(Leave(Cause.RESIGN, Colour.YELLOW))
    while not history.result:
        history = history.after(choose_move(history, 3, rng))
    assert history.result.ranks[Colour.YELLOW] == 3


def test_refuses_a_finished_game_and_an_unknown_level():
    with pytest.raises(IllegalMove, match="over"):
        best_move(at(WIN_IN_TWO).agreed())
    with pytest.raises(IllegalMove, match="over"):
        choose_move(at(WIN_IN_TWO).agreed(), 3, Random(1))
    with pytest.raises(ValueError, match="no level 9"):
        choose_move(at(WIN_IN_TWO), 9, Random(1))


def test_finds_a_forced_win_and_stops_there():
    advice = best_move(at(WIN_IN_TWO), nodes=10_000_000)
    assert str(advice.move) == "f5-f4"
    assert advice.score >= DECIDED
    assert advice.nodes < 1_000_000


def test_finds_a_forced_win_against_two_opponents():
    histories = [
        History.from_position(each.position) for each in shipped.read() if each.goal.kind is Kind.WIN
    ]
    against_two = [history for history in histories if len(history.contenders) == 3][:20]
    assert [best_move(history, nodes=500_000).score >= DECIDED for history in against_two] == [True] * 20


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_no_noise_passes_up_a_win_in_one(level):
    history = at("y/../.../y.../..y../rr..../..r..../....r.../......... r 0,0,0 0 standard")
    for seed in range(10):
        assert history.after(choose_move(history, level, Random(seed))).result


@pytest.mark.parametrize("variant", Variant)
def test_converts_a_won_ending_against_a_stubborn_defence(variant):
    history = at(f"{SEVEN_AGAINST_FIVE} {variant}")
    while not history.result:
        history = history.after(best_move(history, nodes=20_000).move)
    assert history.contenders == [Colour.RED]


@pytest.mark.parametrize("text", [SEVEN_AGAINST_FIVE, AHEAD_OF_TWO])
def test_avoids_a_repetition_when_ahead(text):
    history = at(f"{text} standard".replace(" 0 ", " 8 "))
    favourite = best_move(history, nodes=20_000).move
    repeated = history.after(favourite).position
    assert repeated.quiet
    history = replace(history, earlier=(repeated, repeated))
    assert history.after(favourite).result
    assert not history.after(best_move(history, nodes=20_000).move).result


def test_takes_a_repetition_when_behind():
    history = at(f"{SEVEN_AGAINST_FIVE} standard".replace("r 0,0,0 0", "y 0,0,0 8"))
    favourite = best_move(history, nodes=20_000).move
    saving = next(move for move in legal_moves(history.position) if move != favourite)
    repeated = history.after(saving).position
    assert best_move(replace(history, earlier=(repeated, repeated)), nodes=20_000).move == saving


def test_searches_deep_among_hundreds_of_drops_and_leaves_no_threat():
    history = at("y/yy/.../y..y/y..../....../rr...../..r...../r..r..r.. r 0,0,0 0 blockers")
    assert len(legal_moves(history.position)) > 200
    assert threats(history.position, Colour.YELLOW)
    advice = best_move(history, nodes=50_000)
    assert advice.depth >= 5
    assert advice.move.drop is not None
    assert not threats(history.after(advice.move).position, Colour.YELLOW)


def test_keeps_to_its_nodes():
    for history in running(20, seed=6):
        assert best_move(history, nodes=20_000).nodes < 21_000


@pytest.mark.parametrize("text", [str(Position.start()), f"{EVEN_PAIR} standard"], ids=["three", "two"])
@pytest.mark.parametrize("seconds", [0, 0.1, 0.3])
def test_keeps_to_its_time(text, seconds):
    """On the thread's own clock, which a busy machine does not advance."""
    searcher, root, started = Searcher(), Root.from_history(at(text)), time.thread_time()
    searcher.search(root, Limits(seconds=seconds, clock=time.CLOCK_THREAD_CPUTIME_ID))
    assert seconds <= time.thread_time() - started < seconds + 0.09


def test_a_used_searcher_answers_like_a_new_one():
    searcher = Searcher()
    for number, history in enumerate(running(20, seed=8)):
        root, limits = Root.from_history(history), Limits(nodes=[30_000, 500][number % 2])
        found = searcher.search(root, limits)
        assert found == Searcher().search(root, limits)
        assert kernel.from_code(found.code) in legal_moves(history.position)

"""The search plays for the ending that the game has."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

from benchmarks.search.series import play
from benchmarks.search.strength import shuffles
from games.engine import COLOURS, Colour, Ending, History, IllegalMove, Position, Replay, Variant
from games.search import kernel, review
from games.search.bot import best_move, choose_move
from games.search.openings import Opening
from games.search.plain_evaluation import evaluate
from games.search.prospects import accepts_draw, expected_shares
from games.search.searcher import Root, Searcher, share_of
from games.search.tree.features import order_of_play
from games.search.tree.scores import DECIDED
from games.search.tuning.selfplay import play_game
from tests.support.games import position
from tests.support.vectors import vectors

RED, YELLOW, BLUE = Colour
DRAWN_DUEL = vectors("duels")[0]["position"]
# Nobody can capture in the next round.
CALM = ("a1 d4 f1 i3 h7", "b2 e1 g5 i1 i9", "c1 f6 h2 i6")


def game(text, capturers="", ending=Ending.CAPTURES):
    history = History.from_position(Position.from_text(text), ending)
    return replace(history, capturers=tuple(map(Colour.from_letter, capturers)))


def test_the_kernel_counts_captures_and_ends_games_as_the_engine_does():
    for case in vectors("endings"):
        replay = Replay.from_moves(
            Position.start(Variant(case["variant"])), case["moves"], ending=Ending.CAPTURES
        )
        codes = iter([kernel.to_code(move) for _, move in replay.line])
        played = play_game(
            Root.from_history(replay.line[0][0]).board, [lambda _, codes=codes: next(codes)] * 3
        )
        histories = [*(before for before, _ in replay.line), replay.history]
        assert played.boards == [
            kernel.to_board(each.position, kernel.to_tally(each.ending, each.capturers)) for each in histories
        ]
        assert tuple(played.shares) == replay.history.result.shares


@pytest.mark.parametrize("blue", ["", "c1 f6 h2 i6"], ids=["two", "three"])
def test_with_one_quiet_move_left_the_leader_stops_the_game_and_a_trailer_captures(blue):
    text = position("e1 e2 f4 i1", "a1 b2 g5 i3 i9", blue, quiet=29)
    leading, trailing = game(text, "rry"), game(text, "yyr")
    assert leading.after(best_move(leading, nodes=5000).move).result.winners == [RED]
    assert best_move(trailing, nodes=5000).move.capture is not None


@pytest.mark.parametrize("blue", ["", CALM[2]], ids=["two", "three"])
def test_a_repetition_is_taken_in_the_lead_and_shunned_behind(blue):
    text = position(*CALM[:2], blue, quiet=12)
    for capturers, is_taken in [("yrr", True), ("ryy", False)]:
        history = game(text, capturers)
        move = history.legal_moves[0] if is_taken else best_move(history, nodes=5000).move
        repeated = history.after(move).position
        history = replace(history, earlier=(repeated, repeated))
        assert bool(history.after(best_move(history, nodes=5000).move).result) == is_taken


def test_a_lead_is_worth_something_only_where_it_counts():
    def scores(ending):
        text, tallies = position(*CALM[:2], ""), ("bbbbyyyyrrrrrrr", "bbbbrrrryyyyyyy")
        return [best_move(game(text, each, ending), nodes=3000).score for each in tallies]

    ahead, behind = scores(Ending.CAPTURES)
    assert DECIDED > ahead > behind + 25
    assert len(set(scores(Ending.DRAW))) == 1


def test_a_draw_offer_is_answered_by_prospects_not_by_marbles():
    lost = next(case["position"] for case in vectors("duels") if case["verdict"] == "loss 8")
    mover = Position.from_text(lost).turn
    answers = {colour: accepts_draw(game(lost), colour) for colour in game(lost).contenders}
    assert answers == {colour: colour is mover for colour in answers}
    assert [accepts_draw(game(DRAWN_DUEL, "rb", Ending.DRAW), colour) for colour in (RED, BLUE)] == [
        True,
        True,
    ]
    assert [accepts_draw(game(DRAWN_DUEL, "rb"), colour) for colour in (RED, BLUE)] == [True, False]
    # Blue has the fewest marbles, and wins in two moves when the quiet moves run out.
    nearly_over = game(position(*CALM, quiet=28), "rybb")
    assert [accepts_draw(nearly_over, colour) for colour in COLOURS] == [True, True, False]
    with pytest.raises(IllegalMove, match="over"):
        accepts_draw(nearly_over.agreed(), RED)


def test_the_plain_evaluation_agrees_with_the_compiled_one():
    searcher = Searcher()
    games = [(case, Ending.CAPTURES) for case in vectors("endings")[:5]]
    games += [(case, Ending.DRAW) for case in vectors("games")[::6]]
    assert {case["variant"] for case, _ in games} == set(Variant)
    for case, ending in games:
        replay = Replay.from_moves(Position.start(Variant(case["variant"])), case["moves"], ending=ending)
        for history, _ in replay.line[::4]:
            board = Root.from_history(history).board
            compiled = dict(
                zip(order_of_play(board), map(share_of, searcher.static_scores(board)), strict=True)
            )
            assert evaluate(history) == pytest.approx(compiled, abs=0.003)
            assert sum(expected_shares(history)) == pytest.approx(1)


@pytest.mark.parametrize("ending", Ending)
def test_an_even_game_s_draw_is_accepted(ending):
    for start in [
        Position.start(),
        *(Opening.QUICK.start(Variant.STANDARD, Random(seed)) for seed in range(5)),
    ]:
        assert all(accepts_draw(History.from_position(start, ending), colour) for colour in COLOURS)


def test_a_bot_that_can_win_at_once_or_is_far_ahead_refuses():
    assert expected_shares(game(position("e1 e2 i9", "a1 b2 h3", ""), "yyy")) == (1, 0, 0)
    assert expected_shares(game(position("e1 e2 f4 i9", "a1 b2 h3", ""), "yyy")) == (1, 0, 0)
    far_ahead = game(position("e1 e2 f4 f5 g3 g4 d3 h5 c2", "a1 i1 i9 h3", "b1 i3 i7 h8"), ending=Ending.DRAW)
    assert [accepts_draw(far_ahead, colour) for colour in COLOURS] == [False, True, True]


def test_a_caretaker_s_captures_are_no_lead():
    history = game(position(*CALM, quiet=28), "rrrrby").handed_over(RED)
    assert [accepts_draw(history, colour) for colour in (YELLOW, BLUE)] == [False, True]


def test_a_review_ends_with_the_leader_s_win_and_notes_the_capture_that_would_have_turned_it(monkeypatch):
    monkeypatch.setattr(review, "MOST_NODES_A_MOVE", 5000)
    replay = Replay(Position.start())
    replay.history = game(position("e1 e2 f4 h1 i1 i2", "a1 b2 g5 i9", "c1 f6 h4 i7", quiet=29), "ry")
    replay.push(next(move for move in replay.history.legal_moves if move.capture is None))
    found = review.review_line(replay.line, replay.history)
    assert found.chances[-1] == {"r": 0, "y": 1, "b": 0}
    assert [note.kind for note in found.notes] == ["missed_capture"]
    assert found.turning_point.favours == "y"


@pytest.mark.parametrize("level", [1, 2, 4])
@pytest.mark.parametrize("ending", Ending)
def test_no_level_steps_to_and_fro_in_a_quiet_position(level, ending):
    rng, found = Random(level), 0
    for _ in range(3):
        replay = Replay(Position.from_text(position(*CALM)), ending)
        while not replay.history.result and len(replay.line) < 24:
            replay.push(choose_move(replay.history, level, rng))
        found += shuffles(replay)
    assert found == 0


def test_the_count_of_shuffles_sees_one():
    moves = ["a1-b1", "i9-i8", "i6-i5", "b1-a1", "i8-h8", "i5-i4", "a1-b1"]
    assert shuffles(Replay.from_moves(Position.from_text(position(*CALM)), moves)) == 1


def test_quick_games_under_captures_have_one_winner():
    players = [partial(choose_move, level=3, rng=Random(1))] * 3
    for seed, variant in enumerate([*Variant] * 2):
        assert len(play(variant, players, seed, Ending.CAPTURES, Opening.QUICK).history.result.winners) == 1

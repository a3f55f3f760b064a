from random import Random

import pytest

from games.engine import Colour, History, IllegalMove, Position, Replay, Variant, legal_moves
from games.engine.beginner import beginner_move, threats
from games.engine.moves import play_unchecked
from tests.support.games import APART, BACK, ROUND, position


def after(start, *moves):
    return Replay.from_moves(Position.from_text(start), moves).history


def test_leaving_off_turn_clears_marbles_and_hand_and_keeps_the_turn():
    left = after(str(Position.start()), "a1", "e3", "i9", "resign:y").position
    assert str(left) == "r/../.../..../...../....../......./......../........b r 8,0,8 0 standard"


def test_leaving_on_turn_passes_the_turn_and_resets_quiet():
    left = after(APART, "a1-b1", "timeout:y").position
    assert (left.turn, left.quiet) == (Colour.BLUE, 0)


def test_players_rank_by_when_they_went_out():
    assert after(APART, "resign:b", "timeout:r").result.ranks_by_letter == {"r": 2, "y": 1, "b": 3}


def test_nobody_leaves_twice():
    with pytest.raises(IllegalMove, match="move 2: Blue is already out"):
        after(APART, "resign:b", "resign:b")


def test_repetition_is_the_reason_when_it_meets_the_quiet_limit():
    assert after(APART.replace(" 0 ", " 48 "), *(ROUND + BACK) * 2).result.reason == "repetition"
    assert after(APART.replace(" 0 ", " 54 "), *ROUND, *BACK).result.reason == "quiet"


def test_a_takeback_undoes_the_replies_too():
    assert after(APART, *ROUND, "takeback:y") == after(APART, ROUND[0])


def test_a_takeback_cannot_cross_a_leaving():
    with pytest.raises(IllegalMove, match="cannot bring back"):
        after(APART, ROUND[0], "resign:b", "takeback:r")


def test_the_beginner_takes_a_capture():
    assert beginner_move(after(APART), Random(1)).capture is not None


@pytest.mark.parametrize("seed", range(5))
def test_the_beginner_blocks_a_threat(seed):
    history = after(position("a1 b2 f4 i4", "e1 e2 d3 i1", "g6 h8 i8 c1"))
    before = threats(history.position, Colour.YELLOW)
    moved = play_unchecked(history.position, beginner_move(history, Random(seed)))
    assert before
    assert len(threats(moved, Colour.YELLOW)) < len(before)


@pytest.mark.parametrize("variant", Variant)
def test_beginners_play_a_legal_game_to_its_end(variant):
    history, rng = History.from_position(Position.start(variant)), Random(2)
    while not history.result:
        move = beginner_move(history, rng)
        assert move in legal_moves(history.position)
        history = history.after(move)
    assert 1 in history.result.ranks

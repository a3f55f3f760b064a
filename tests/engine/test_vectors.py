from collections import Counter

import pytest

from games.engine import Position, Replay, Variant, legal_moves, names, perft
from games.engine.triads import TRIADS, Size
from tests.support.vectors import vectors


def assert_matches(case):
    position = Position.from_text(case["position"])
    assert str(position) == case["position"]
    assert sorted(map(str, legal_moves(position))) == sorted(case["legal_moves"])
    assert names(position.vulnerable) == case["vulnerable"]


@pytest.mark.parametrize("case", vectors("rulings"), ids=lambda case: case["name"])
def test_ruling(case):
    assert_matches(case)


def test_positions_from_play():
    for case in vectors("positions"):
        assert_matches(case)


@pytest.mark.parametrize("case", vectors("perft"), ids=lambda case: str(case["counts"][-1]))
def test_perft(case):
    position = Position.from_text(case["position"])
    assert [perft(position, depth + 1) for depth in range(len(case["counts"]))] == case["counts"]


def test_whole_games():
    for case in vectors("games"):
        history = Replay.from_moves(Position.start(Variant(case["variant"])), case["moves"]).history
        assert str(history.position) == case["position"]
        assert (history.result.reason, history.result.ranks_by_letter) == (case["reason"], case["ranks"])


def test_the_board_has_165_triads():
    assert Counter(triad.size for triad in TRIADS) == {Size.SHORT: 84, Size.MEDIUM: 45, Size.LONG: 36}

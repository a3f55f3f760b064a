from itertools import islice
from random import Random

import pytest

from benchmarks.search.differential import differences, positions_from_play
from games.engine import HOLES, Colour, Position, Variant
from games.engine.triads import LINES
from games.search import kernel
from games.search.kernel.perft import perft
from tests.support.vectors import vectors


def test_agrees_with_the_engine_on_positions_from_play():
    rng = Random(1)
    positions = list(islice(positions_from_play(seed=7), 3000))
    assert [fault for position in positions for fault in differences(position, rng)] == []
    assert any(position.blockers for position in positions)
    assert any(position.is_flying(position.turn) for position in positions)
    assert any(position.is_over for position in positions)


def test_agrees_with_the_engine_on_long_and_crossed_runs():
    rng = Random(2)
    for _ in range(600):
        free, marbles = set(HOLES), []
        for _colour in range(3):
            lines = [hole for line in rng.sample(LINES, 3) for hole in line.holes if rng.random() < 0.9]
            holes = [hole for hole in dict.fromkeys([*lines, *HOLES]) if hole in free]
            marbles.append(frozenset(holes[: rng.randint(3, 9)]))
            free -= marbles[-1]
        position = Position(tuple(marbles), frozenset(), Colour.RED, (0, 0, 0), 0, Variant.STANDARD)
        assert differences(position, rng) == []


@pytest.mark.parametrize("name", ["rulings", "positions"])
def test_moves_match_the_vectors(name):
    stack = kernel.move_stack(1)
    for case in vectors(name):
        end = kernel.generate(kernel.to_board(Position.from_text(case["position"])), stack, 0)
        assert sorted(str(kernel.from_code(code)) for code in stack[:end]) == sorted(case["legal_moves"])


@pytest.mark.parametrize("case", vectors("perft"), ids=lambda case: case["position"])
def test_perft_matches_the_vectors(case):
    position = Position.from_text(case["position"])
    assert [perft(position, depth) for depth in range(len(case["counts"]) + 1)] == [1, *case["counts"]]


def test_different_boards_have_different_keys():
    positions = islice(positions_from_play(seed=3), 3000)
    boards = {kernel.to_board(position)._replace(quiet=0) for position in positions}
    assert len({kernel.key_of(board) for board in boards}) == len(boards)

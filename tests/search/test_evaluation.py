from dataclasses import replace
from itertools import islice

from benchmarks.search.differential import positions_from_play
from games.engine import COLOURS, SYMMETRIES, Position
from games.engine.beginner import threats
from games.search import kernel
from games.search.searcher import Searcher
from games.search.tree import features

POSITIONS = [position for position in islice(positions_from_play(5), 0, 3000, 11) if not position.is_over]


def scores(searcher, position):
    return searcher.static_scores(kernel.to_board(position))


def test_turning_or_mirroring_the_board_changes_nothing():
    searcher = Searcher()
    for position in POSITIONS:
        assert len({tuple(scores(searcher, position.mapped(symmetry))) for symmetry in SYMMETRIES}) == 1


def test_no_colour_is_treated_differently_once_the_marbles_are_placed():
    searcher = Searcher()
    for position in (position for position in POSITIONS if not position.is_placing):
        red, yellow, blue = position.marbles
        passed_on = replace(position, marbles=(blue, red, yellow), turn=position.turn.others[0])
        assert scores(searcher, passed_on) == scores(searcher, position)


def test_sees_the_same_threats_as_the_engine():
    for position in (position for position in POSITIONS if not position.is_placing):
        board = kernel.to_board(position)
        empty = kernel.empty_holes(board)
        for colour in COLOURS:
            holes, _, _ = features.threats(board[colour], empty, empty)
            assert kernel.from_mask(holes) == threats(position, colour)


def test_prefers_a_connected_placing_to_a_scattered_one():
    position = Position.from_text("y/../.../.rr./..r../..r.../b....../b....b../y...y.b.y r 5,5,5 0 standard")
    red, yellow, _ = scores(Searcher(), position)
    assert red > yellow

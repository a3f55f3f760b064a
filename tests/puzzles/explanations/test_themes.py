from dataclasses import replace

import pytest

from games.engine import Colour, Move, Position, Variant, play, read_hole
from puzzles.explanations.themes import detect

YELLOW, BLUE = "i1 i2 i5 h1", "i8 i9 h8 f6"


def red_to_move(red, yellow=YELLOW, blue=BLUE):
    marbles = tuple(frozenset(map(read_hole, holes.split())) for holes in (red, yellow, blue))
    return Position(marbles, frozenset(), Colour.RED, (0, 0, 0), 0, Variant.STANDARD)


def legal_line(position, text):
    line = [Move.from_text(move) for move in text.split()]
    for move in line:
        position = play(position, move)
    return line


SHORT = red_to_move("e1 e2 d3 b1")
CASES = [
    (SHORT, "d3-e3xi5", "short-triad"),
    (SHORT, "d3-d4", ""),
    (red_to_move("a1 c2 e4 g1"), "e4-e3xi5", "medium-triad"),
    (red_to_move("a1 d2 g4 e1"), "g4-g3xi5", "long-triad"),
    (red_to_move("e1 e2 b1"), "b1-e3xi5", "short-triad flying"),
    (replace(SHORT, variant=Variant.BLOCKERS), "d3-e3xi5@a1", "short-triad blockers"),
    (red_to_move("e1 e2 e3 a1"), "e1-f1 i5-i6 f6-e5 f1-e1xi6", "short-triad double-threat shuttle"),
    (red_to_move("e2 d3 f1 f5"), "d3-e3 i5-i6 f6-e5 f1-e1xi6", "short-triad double-threat"),
    (red_to_move("h3 a1 b1 e5", yellow="i1 i2 i4 e1", blue="i8 i9 h8 d4"), "h3-i3", "block"),
    (red_to_move("e1 e2 d3 b1", yellow="i1 i2 i3 i4"), "d3-e3xi4", "short-triad end-of-run"),
    (red_to_move("a1 d2 g4 h1", yellow="e1 e2 e3 i1"), "g4-g3xe1", "long-triad crossing"),
    (red_to_move("e1 e2 d3 b1", yellow="i1 i2 i3 h1 g1"), "d3-e3xf6", "short-triad leader-rule"),
    (red_to_move("a1 b1 d4 e2", yellow="i1 i2 i4 g1", blue=f"{BLUE} g4"), "d4-c3 i4-i3xg4", "leader-rule"),
]


@pytest.mark.parametrize(("position", "line", "themes"), CASES, ids=[case[2] or "none" for case in CASES])
def test_themes_are_read_from_the_solution(position, line, themes):
    assert detect(position, legal_line(position, line)) == tuple(themes.split())

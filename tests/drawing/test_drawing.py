import struct
from xml.etree import ElementTree

import pytest

from games.drawing import Theme, board_png, board_svg, board_text, board_words, card_png
from games.drawing.layout import CENTRES
from games.engine import NAMES, PASS, Move, Position, read_hole
from games.engine.triads import crossed_runs, runs_of
from tests.support.games import position
from tests.support.vectors import vectors

# Red's medium Triad crosses Yellow's short one between d2 and d3.
CROSSED = Position.from_text(
    position("c2 e3 g4 h1", "d1 d2 d3", "i4 i6 i9", blockers="a1", variant="blockers")
)


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def test_every_marble_and_triad_of_played_positions_is_drawn():
    for line in vectors("positions")[::7]:
        shown = Position.from_text(line["position"])
        svg = board_svg(shown)
        drawn = {
            use.get("data-at"): use.get("href")[-1] for use in elements(svg, "use") if use.get("data-at")
        }
        cells = line["position"].split()[0].replace("/", "").replace("#", "x")
        assert drawn == {name: cell for name, cell in zip(NAMES, cells, strict=True) if cell != "."}
        kinds = [
            group.get("class").split() for group in elements(svg, "g") if "triad " in group.get("class", "")
        ]
        assert sorted(kind[1] for kind in kinds) == sorted(
            run.size.label for own in shown.marbles for run in runs_of(own)
        )
        assert sum("crossed" in kind for kind in kinds) == len(crossed_runs(shown.marbles))


def test_a_crossing_is_marked_where_the_lines_meet():
    (cross,) = [use for use in elements(board_svg(CROSSED), "use") if use.get("href") == "#crossing"]
    (left, y), (right, _) = CENTRES[read_hole("d2")], CENTRES[read_hole("d3")]
    assert (float(cross.get("x")), float(cross.get("y"))) == ((left + right) / 2, y)


def test_marks_ring_the_holes_where_moves_ended():
    marks = [Move.from_text("g5-g4xb1"), PASS, Move.from_text("i9")]
    rings = [
        ring for ring in elements(board_svg(CROSSED, marks=marks), "circle") if ring.get("class") == "last"
    ]
    assert [(float(ring.get("cx")), float(ring.get("cy"))) for ring in rings] == [
        CENTRES[read_hole(name)] for name in ("g4", "i9")
    ]


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize("dark", [False, True])
def test_a_picture_needs_no_font_and_nothing_outside_itself(theme, dark):
    svg = board_svg(CROSSED, theme=theme, dark=dark)
    nodes = list(ElementTree.fromstring(svg).iter())
    assert {node.get("href") for node in nodes} - {None} <= {f"#{node.get('id')}" for node in nodes}
    assert not elements(svg, "text")


def test_pngs_have_the_size_asked_for_and_show_the_position():
    small = board_png(CROSSED, width=306)
    assert small.startswith(b"\x89PNG")
    assert struct.unpack(">II", small[16:24]) == (306, 278)
    assert small != board_png(Position.start(), width=306)
    assert struct.unpack(">II", card_png(CROSSED)[16:24]) == (1200, 630)


def test_the_text_board_shows_the_last_move():
    assert board_text(CROSSED, marks=[Move.from_text("g5-g4xb1")]).splitlines() == [
        "a                  #",
        "b                x   .",
        "c              .   R   .",
        "d            Y   Y   Y   .",
        "e          .   .   R   .   .",
        "f        .   .   .   .   .   .",
        "g      .   .   .  [R]  o   .   .",
        "h    R   .   .   .   .   .   .   .",
        "i  .   .   .   B   .   B   .   .   B",
        "   1   2   3   4   5   6   7   8   9",
    ]


def test_the_board_in_words():
    assert board_words(CROSSED) == "Red: c2, e3, g4, h1. Yellow: d1, d2, d3. Blue: i4, i6, i9. Blockers: a1."
    assert board_words(Position.start()) == "An empty board."

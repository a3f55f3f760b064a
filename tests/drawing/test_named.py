from dataclasses import replace
from io import BytesIO

from PIL import Image, ImageChops

from games.drawing.layout import CENTRES
from games.drawing.named import SIZE, named_board_png, pixel
from games.engine import PASS, Move, Position, read_hole
from tests.support.games import position
from tests.support.vectors import vectors

# What a screen of 360 px leaves for the picture, inside the mail's margins.
ON_A_PHONE = 308


def drawn(shown, *marks):
    return Image.open(BytesIO(named_board_png(shown, marks=marks))).convert("RGBA")


def name_at(picture, hole):
    """The middle of a hole, where its name stands."""
    x, y = pixel(CENTRES[hole])
    return picture.crop((x - 19, y - 17, x + 19, y + 13)).convert("RGB")


def luminance(colour):
    linear = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_every_hole_and_marble_has_a_name_of_its_own_that_stands_out():
    names = set()
    for cell in ".ryb#":
        groups = [frozenset(range(45) if cell == each else ()) for each in "ryb#"]
        picture = drawn(replace(Position.start(), marbles=tuple(groups[:3]), blockers=groups[3]))
        for hole in range(45):
            name = name_at(picture, hole)
            names.add(name.tobytes())
            common = sorted(name.getcolors(), reverse=True)[:2]
            dark, light = sorted(luminance(colour) for _, colour in common)
            assert (light + 0.05) / (dark + 0.05) >= 4.5
    assert len(names) == 5 * 45


def test_a_name_is_as_tall_as_the_mails_text_on_a_phone():
    name = name_at(drawn(Position.start()), read_hole("d2"))
    _, top, _, bottom = name.convert("L").point(lambda grey: grey < 120).getbbox()
    # The figures of 16 px text are about 11.5 px high.
    assert (bottom - top) * ON_A_PHONE / SIZE[0] >= 11.5


def test_no_triad_or_mark_covers_a_name_and_only_the_outside_is_transparent():
    marks = Move.from_text("a1-i5xe3"), PASS, Move.from_text("i1-e5")
    seen = {}
    for line in vectors("positions")[::40]:
        shown = Position.from_text(line["position"])
        picture = drawn(shown, *marks)
        assert picture.getpixel((0, 0))[3] == 0
        for hole, centre in enumerate(CENTRES):
            assert picture.getpixel(pixel(centre))[3] == 255
            middle = name_at(picture, hole).crop((2, 5, 36, 28)).tobytes()
            assert seen.setdefault((hole, shown.owner(hole), hole in shown.blockers), middle) == middle


def test_triads_and_last_moves_are_shown_where_they_are():
    def changed(first, second):
        return ImageChops.difference(first.convert("RGB"), second.convert("RGB")).getbbox()

    shown = Position.from_text(position("c2 e3 g4", "d1 h1 h3", "i4 i6 i9"))
    plain = drawn(shown)
    left, top, right, bottom = changed(plain, drawn(shown, Move.from_text("i8-i9")))
    (x, y), (end, _) = (pixel(CENTRES[read_hole(name)]) for name in ("i8", "i9"))
    assert x - 40 < left < x < end < right
    assert y - 40 < top < y < bottom
    between = pixel((CENTRES[read_hole("e3")][0], CENTRES[read_hole("d2")][1]))
    apart = drawn(Position.from_text(position("c2 e3 g5", "d1 h1 h3", "i4 i6 i9")))
    assert plain.getpixel(between) == (0xCF, 0x22, 0x22, 255) != apart.getpixel(between)

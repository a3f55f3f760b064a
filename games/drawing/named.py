"""The board for mail: every hole and marble carries its name, so that a move can be read off it.

One is drawn for every turn. It is therefore pasted together from sprites that are rasterised once, in one
fixed palette, which also keeps the file small. The board is opaque, and reads the same on any background.
"""

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from itertools import pairwise
from math import dist
from typing import TypeAlias

from PIL import Image, ImageColor, ImageDraw

from games.drawing.layout import CENTRES, RIM, SPACING, Spot, outline, towards
from games.drawing.lettering import word
from games.drawing.picture import document, rasterise
from games.drawing.pieces import SHAPES, crossings, standing_runs
from games.engine import NAMES, Colour, Hole, Move, Position
from games.engine.triads import Size

Sprite: TypeAlias = tuple[Image.Image, Image.Image]

# Pixels to a unit of the layout. A phone of 360 px shows the picture at less than half its size.
_SCALE = 1.125
_RIM = 38
_CUT = RIM - _RIM - 2
_EXTENT = (CENTRES[44][0] + RIM - 2 * _CUT, CENTRES[44][1] + RIM - 2 * _CUT)
SIZE = (round(_EXTENT[0] * _SCALE), round(_EXTENT[1] * _SCALE))

_WOOD, _HOLE, _EDGE, _INK, _WHITE = "#e3c48e", "#f8edd5", "#8a6230", "#33220c", "#ffffff"
# Of each piece: its body, its name, and its lines. None is a blocker.
_PAINTS = {
    Colour.RED: ("#cf2222", _WHITE, "#cf2222"),
    Colour.YELLOW: ("#ffcc1f", _INK, "#9c6a00"),
    Colour.BLUE: ("#1247b0", _WHITE, "#1247b0"),
    None: ("#4b5058", _WHITE, "#4b5058"),
}
_LINE_WIDTHS = {Size.SHORT: 18, Size.MEDIUM: 6, Size.LONG: 6}
_HOLE_RADIUS, _MARBLE_RADIUS = 23, 27
# The palette's first entry.
_CLEAR = 0


def named_board_png(position: Position, *, marks: Sequence[Move] = ()) -> bytes:
    """`marks` are the last moves, to be highlighted. Nothing is drawn over a name."""
    board = _slab().copy()
    pen = ImageDraw.Draw(board)
    runs = standing_runs(position.marbles)
    for colour, run, cutters in runs:
        for start, end in pairwise(CENTRES[hole] for hole in run.holes):
            width = _LINE_WIDTHS[run.size] / (2 if cutters else 1)
            _line(pen, start, end, _PAINTS[colour][2], width, is_dashed=run.size is Size.LONG)
    # The marble may have been captured since.
    inks = [_PAINTS[position.owner(move.to)][2] if move.to is not None else "" for move in marks]
    traces: dict[Hole | None, str] = {}
    for move, ink in zip(marks, inks, strict=True):
        if move.to is not None:
            _paste(board, _halo(ink), CENTRES[move.to])
            traces |= {move.origin: _left(ink), move.capture: _taken(ink)}
        if move.to is not None and move.origin is not None:
            _line(pen, CENTRES[move.origin], CENTRES[move.to], ink, 3, is_dashed=False)
    for hole, centre in enumerate(CENTRES):
        if hole in position.empty:
            _paste(board, _hole(hole, traces.get(hole, "")), centre)
        else:
            _paste(board, _piece(hole, position.owner(hole)), centre)
    for spot in crossings(runs):
        if min(dist(spot, centre) for centre in CENTRES) > _MARBLE_RADIUS:
            _paste(board, _crossing(), spot)
    file = BytesIO()
    board.save(file, "PNG", transparency=_CLEAR, compress_level=1)
    return file.getvalue()


def pixel(spot: Spot) -> tuple[int, int]:
    """Where a spot of the layout lies in this picture."""
    return round((spot[0] - _CUT) * _SCALE), round((spot[1] - _CUT) * _SCALE)


def _line(
    pen: ImageDraw.ImageDraw, start: Spot, end: Spot, ink: str, width: float, *, is_dashed: bool
) -> None:
    length = round(dist(start, end))
    strokes = [(at, at + 9) for at in range(0, length - 9, 14)] if is_dashed else [(0, length)]
    for stroke in strokes:
        ends = [pixel(towards(start, end, at)) for at in stroke]
        pen.line(ends, _colours().index(_rgb(ink)), round(width * _SCALE))


def _paste(board: Image.Image, sprite: Sprite, centre: Spot) -> None:
    (image, mask), (x, y) = sprite, pixel(centre)
    board.paste(image, (x - image.width // 2, y - image.height // 2), mask)


# Sprites


def _name(hole: Hole, ink: str, *, y: int = 0) -> str:
    return (
        f'<path d="{word(NAMES[hole])}" transform="translate(0 {y}) scale(1.6)" fill="none" stroke="{ink}"'
        ' stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _left(ink: str) -> str:
    return f'<circle r="25" fill="none" stroke="{ink}" stroke-width="4" stroke-dasharray="8 5.1"/>'


def _taken(ink: str) -> str:
    """A cross, of which only the ends show."""
    ends = "M-24-24l8 8M24-24l-8 8M-24 24l8-8M24 24l-8-8"
    return (
        f'<g fill="none" stroke="{ink}"><circle r="24" stroke-width="3"/>'
        f'<path d="{ends}" stroke-width="6" stroke-linecap="round"/></g>'
    )


@cache
def _hole(hole: Hole, trace: str) -> Sprite:
    return _sprite(f'<circle r="{_HOLE_RADIUS}" fill="{_HOLE}"/>{trace}{_name(hole, _INK)}')


@cache
def _piece(hole: Hole, colour: Colour | None) -> Sprite:
    body, ink, edge = _PAINTS[colour]
    if colour is None:
        return _sprite(f'<path d="M0-29 25-14.5V14.5L0 29-25 14.5V-14.5Z" fill="{body}"/>{_name(hole, ink)}')
    return _sprite(
        f'<circle r="{_MARBLE_RADIUS - 1}" fill="{body}" stroke="{edge}" stroke-width="2"/>'
        f'<path d="{SHAPES[colour]}" transform="translate(0 17) scale(.66)" fill="{ink}"/>'
        f"{_name(hole, ink, y=-4)}"
    )


@cache
def _halo(ink: str) -> Sprite:
    return _sprite(f'<circle r="33" fill="{_WHITE}" stroke="{ink}" stroke-width="3"/>')


@cache
def _crossing() -> Sprite:
    return _sprite(
        f'<g stroke="{_INK}" stroke-width="2.4"><circle r="9" fill="{_WHITE}"/>'
        '<path d="M-4-4 4 4M4-4-4 4"/></g>'
    )


@cache
def _slab() -> Image.Image:
    content = f'<path d="{outline(_RIM)}" fill="{_WOOD}" stroke="{_EDGE}" stroke-width="3"/>'
    slab, mask = _rasterised(content, (_CUT, _CUT), SIZE, ground=_EDGE)
    board = Image.new("P", SIZE, _CLEAR)
    board.putpalette([0, 0, 0, *(part for colour in _colours()[1:] for part in colour)])
    board.paste(slab, mask=mask)
    return board


def _sprite(content: str) -> Sprite:
    side = round((SPACING + 8) * _SCALE / 2) * 2
    corner = -side / _SCALE / 2
    return _rasterised(content, (corner, corner), (side, side), ground=_WOOD)


def _rasterised(content: str, corner: Spot, size: tuple[int, int], *, ground: str) -> Sprite:
    """The mask is all or nothing, so the edges are blended with `ground` beforehand."""
    view_box = f"{corner[0]} {corner[1]} {size[0] / _SCALE} {size[1] / _SCALE}"
    drawn = Image.open(BytesIO(rasterise(document(content, view_box=view_box, size=size), width=size[0])))
    flat = Image.alpha_composite(Image.new("RGBA", size, ground), drawn).convert("RGB")
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in _colours() for part in colour])
    mask = drawn.getchannel("A").point(lambda alpha: 255 * (alpha > 50), "1")
    return flat.quantize(palette=palette, dither=Image.Dither.NONE), mask


def _rgb(colour: str) -> tuple[int, ...]:
    return ImageColor.getrgb(colour)


@cache
def _colours() -> list[tuple[int, ...]]:
    """A green that nothing is near, to be transparent; then a ramp between any two colours that meet."""
    pairs = [(_WOOD, _EDGE), (_WOOD, _HOLE), (_HOLE, _INK), (_WHITE, _INK)]
    for body, ink, edge in _PAINTS.values():
        pairs += [(body, ink), (body, edge), (edge, _WOOD), (edge, _WHITE)]
    ramps = (
        tuple(round(a + (b - a) * step / 4) for a, b in zip(_rgb(first), _rgb(last), strict=True))
        for first, last in pairs
        for step in range(5)
    )
    return [(0, 255, 0), *dict.fromkeys(ramps)]

"""The empty board in each theme: plywood or mountain, with its holes and coordinates."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import pairwise
from math import exp, sin

from games.drawing.layout import CENTRES, DEPTH, DIAGONALS, HEIGHT, RIM, WIDTH, outline, point
from games.drawing.lettering import coordinates


class Theme(StrEnum):
    """Named after the boxed editions."""

    CLASSIC = "classic"
    MATTERHORN = "matterhorn"


@dataclass(frozen=True)
class _Paint:
    top: str
    bottom: str
    # The grain of the wood, or the mountain's shaded faces.
    figure: str
    light: str
    plies: tuple[str, str]
    hole: tuple[str, str]
    ink: str


_PAINTS = {
    (Theme.CLASSIC, False): _Paint(
        "#f3dfb8", "#e5c592", "#a9763a", "#fff6e0", ("#a87c45", "#dcbc88"), ("#7d5729", "#c49c62"), "#63431c"
    ),
    (Theme.CLASSIC, True): _Paint(
        "#75573a", "#5b4029", "#24150a", "#b8956a", ("#2e1f12", "#5d4429"), ("#170e06", "#43301d"), "#f0dcbb"
    ),
    (Theme.MATTERHORN, False): _Paint(
        "#d5e1ea", "#b3c5d2", "#3f5f80", "#ffffff", ("#53697c", "#7b91a3"), ("#4b6378", "#9db1c1"), "#273c4f"
    ),
    (Theme.MATTERHORN, True): _Paint(
        "#465a70", "#2c3b4c", "#060d18", "#667d96", ("#141d27", "#27343f"), ("#080d14", "#233140"), "#dbe7f2"
    ),
}


@cache
def surface(theme: Theme = Theme.CLASSIC, *, dark: bool = False) -> str:
    """SVG elements, to go inside an `svg` with the board's view box."""
    paint = _PAINTS[theme, dark]
    plies = "".join(
        f'<use href="#slab" y="{drop}" fill="{paint.plies[index % 2]}"/>'
        for index, drop in enumerate(range(DEPTH - 2, 0, -2))
    )
    figure = _grain(paint) if theme is Theme.CLASSIC else _mountain(paint)
    holes = "".join(f'<use href="#pit" x="{x}" y="{y}"/>' for x, y in CENTRES)
    return (
        f'<defs><path id="slab" d="{outline()}"/><clipPath id="face"><use href="#slab"/></clipPath>'
        f"{_gradient('sheen', paint.top, paint.bottom)}{_gradient('depth', *paint.hole)}"
        f'<g id="pit"><circle r="14" cy="1.5" fill="{paint.light}" fill-opacity=".7"/>'
        f'<circle r="13.5" fill="url(#depth)"/></g></defs>'
        f'{plies}<use href="#slab" fill="url(#sheen)"/><g clip-path="url(#face)">{figure}'
        f'<use href="#slab" fill="none" stroke="{paint.plies[0]}" stroke-width="2" stroke-opacity=".7"/></g>'
        f'<path d="{outline(RIM - 2)}" fill="none" stroke="{paint.light}" stroke-width="2"'
        ' stroke-opacity=".55"/>'
        f"{_diagonals(paint)}{holes}{_lettering(paint)}"
    )


@cache
def plain_surface() -> str:
    """Classic in flat colours. Grain and gradients would be most of the time that a PNG takes."""
    paint = _PAINTS[Theme.CLASSIC, False]
    holes = "".join(f"M{x - 13} {y}a13 13 0 0 0 26 0a13 13 0 0 0-26 0" for x, y in CENTRES)
    return (
        f'<path d="{outline()}" transform="translate(0 {DEPTH - 2})" fill="{paint.plies[0]}"/>'
        f'<path d="{outline()}" fill="#edd3a6"/>{_diagonals(paint)}'
        f'<path d="{holes}" fill="#a67f4a"/>{_lettering(paint)}'
    )


def _diagonals(paint: _Paint) -> str:
    """A faint line through the holes of each number, which do not stand above one another."""
    path = "".join(f"M{x + 14} {y - 24.2:.1f}L{u - 14} {v + 24.2:.1f}" for (x, y), (u, v) in DIAGONALS)
    return f'<path d="{path}" stroke="{paint.ink}" stroke-width="1.2" stroke-opacity=".25"/>'


def _lettering(paint: _Paint) -> str:
    return (
        f'<path d="{coordinates()}" fill="none" stroke="{paint.ink}" stroke-width="1.7"'
        ' stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _gradient(name: str, top: str, bottom: str) -> str:
    return (
        f'<linearGradient id="{name}" x2="0" y2="1"><stop stop-color="{top}"/>'
        f'<stop offset="1" stop-color="{bottom}"/></linearGradient>'
    )


def _grain(paint: _Paint) -> str:
    """Growth rings that drift across the sheet, and arch where the saw met them at a slant."""

    def height(ring: int, x: int) -> float:
        level = ring * 14 + 5 * sin(ring * 2.4)
        arch = 46 * exp(-(((x - 380) / 170) ** 2)) * sin((level - 300) / 130)
        return level + arch + 5 * sin(x / 90 + ring * 0.35)

    strokes = []
    for ring in range(HEIGHT // 14 + 3):
        spots = [(x, round(height(ring, x))) for x in range(-40, WIDTH + 120, 50)]
        # Each spot steers a curve between the midpoints around it, which keeps the line smooth.
        curves = "".join(
            f"Q{point(spot)} {point(((spot[0] + then[0]) / 2, (spot[1] + then[1]) / 2))}"
            for spot, then in pairwise(spots[1:])
        )
        width, opacity = ((1, 0.2), (5, 0.07), (1.6, 0.13), (9, 0.05), (0.8, 0.24))[ring * 3 % 5]
        strokes.append(
            f'<path d="M{point(spots[0])}{curves}" stroke-width="{width}" stroke-opacity="{opacity}"/>'
        )
    return f'<g fill="none" stroke="{paint.figure}">{"".join(strokes)}</g>'


def _mountain(paint: _Paint) -> str:
    """A snowy summit, a ridge with its shaded face, and pasture at the foot."""
    snow = "M0 0H612V250L452 268 418 214 384 250 350 196 312 262 276 204 240 246 214 200 160 270 0 250Z"
    fields = "M150 330l46-26-14 52 40 40-66-24ZM392 300l38 34 30-10-16 58-22-34ZM268 352l30-38 4 62-36 30Z"
    shade = "M312 0 296 72 322 138 300 214 338 296 318 372 372 452 356 560H612V0Z"
    gullies = "M296 72 236 206 262 176 222 330 300 214ZM318 372 214 500 300 444ZM338 296 470 470 420 352Z"
    hills = "M0 452Q90 408 190 452T400 456 612 430V560H0Z", "M0 506Q150 462 310 500T612 486V560H0Z"
    return (
        f'<path d="{snow}" fill="{paint.light}" fill-opacity=".8"/>'
        f'<path d="{fields}" fill="{paint.light}" fill-opacity=".35"/>'
        f'<path d="{shade}" fill="{paint.figure}" fill-opacity=".17"/>'
        f'<path d="{gullies}" fill="{paint.figure}" fill-opacity=".09"/>'
        + "".join(f'<path d="{hill}" fill="#6da162" fill-opacity=".33"/>' for hill in hills)
    )

"""What stands on the board: marbles, the lines of their Triads, and marks for the last moves.

Each colour has a shape of its own, and each size of Triad a stroke, so that nothing rests on hue alone.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import atan2, degrees
from typing import NamedTuple

from games.drawing.layout import CENTRES, MARBLE_RADIUS, Spot, meeting, point, towards
from games.engine import COLOURS, NAMES, Colour, Hole, Move, Position
from games.engine.triads import Run, Size, runs_of

# Glow, body and edge of the glass, and the colour of the shape inside it.
_GLASS = {
    Colour.RED: ("#ff8a70", "#d92b2b", "#7c0d17", "#fff1ec"),
    Colour.YELLOW: ("#fff3a6", "#f7c11e", "#a86a00", "#6b4300"),
    Colour.BLUE: ("#7cc6ff", "#1f68d8", "#0c2a73", "#edf6ff"),
}
SHAPES = {
    Colour.RED: "M0-8 8.5 7H-8.5Z",
    Colour.YELLOW: "M0-7.5a8.5 8.5 0 0 0 0 17 8.5 8.5 0 0 0 0-17m0 4.5a4 4 0 0 1 0 8 4 4 0 0 1 0-8",
    Colour.BLUE: "M-7-6H7V8H-7Z",
}
_STROKES = {
    Size.SHORT: 'stroke-width="13"',
    Size.MEDIUM: 'stroke-width="5"',
    Size.LONG: 'stroke-width="4.5" stroke-dasharray="9 6"',
}
_CASINGS = {Size.SHORT: 17, Size.MEDIUM: 8, Size.LONG: 7.5}
_NEUTRAL = "#7d838c"


def _marble(colour: Colour, shadow: str) -> str:
    glow, body, edge, inlay = _GLASS[colour]
    return (
        f'<radialGradient id="glass-{colour.letter}" cx=".56" cy=".68" r=".72"><stop stop-color="{glow}"/>'
        f'<stop offset=".5" stop-color="{body}"/><stop offset="1" stop-color="{edge}"/></radialGradient>'
        f'<g id="marble-{colour.letter}">{shadow}'
        f'<circle r="{MARBLE_RADIUS}" fill="url(#glass-{colour.letter})" stroke="{edge}"/>'
        f'<path d="{SHAPES[colour]}" fill="{inlay}" fill-opacity=".88"/><use href="#gleam"/></g>'
    )


@cache
def definitions(*, shadows: bool = True) -> str:
    """The marbles and signs that the other drawings refer to. A document needs them once."""
    shadow = f'<circle cx="2" cy="4" r="{MARBLE_RADIUS + 3}" fill="url(#shadow)"/>' if shadows else ""
    return (
        '<defs><radialGradient id="shadow"><stop offset=".7" stop-opacity=".45"/>'
        '<stop offset="1" stop-opacity="0"/></radialGradient>'
        '<linearGradient id="shine" x2="0" y2="1"><stop stop-color="#fff" stop-opacity=".9"/>'
        '<stop offset="1" stop-color="#fff" stop-opacity=".05"/></linearGradient>'
        '<g id="gleam"><ellipse cy="-15" rx="12" ry="7" transform="rotate(-28)" fill="url(#shine)"/>'
        '<path d="M20 7A21 21 0 0 1-2 21 30 30 0 0 0 20 7" fill="#fff" fill-opacity=".5"/></g>'
        f"{''.join(_marble(colour, shadow) for colour in COLOURS)}"
        f'<g id="marble-x">{shadow}'
        '<path d="M0-24 21-12V12L0 24-21 12V-12Z" fill="#565b63" stroke="#23262b" stroke-width="1.5"/>'
        '<path d="M0-24 21-12 12-7 0-14-12-7V7L-21 12V-12Z" fill="#9399a2"/>'
        '<path d="M0-14 12-7V7L0 14-12 7V-7Z" fill="#737982"/></g>'
        '<g id="crossing"><circle r="10" fill="#fff" stroke="#22252a" stroke-width="2"/>'
        '<path d="M-4-4 4 4M4-4-4 4" stroke="#22252a" stroke-width="2.6" stroke-linecap="round"/></g></defs>'
    )


def _ink(colour: Colour | None) -> str:
    if colour is None:
        return _NEUTRAL
    # Plain yellow is too faint as a line on pale wood.
    return "#c98a00" if colour is Colour.YELLOW else _GLASS[colour][1]


def marbles(position: Position) -> str:
    stones = [(hole, colour.letter) for colour in COLOURS for hole in position.marbles[colour]]
    stones += [(hole, "x") for hole in position.blockers]
    return "".join(
        f'<use href="#marble-{kind}" x="{CENTRES[hole][0]}" y="{CENTRES[hole][1]}" data-at="{NAMES[hole]}"/>'
        for hole, kind in sorted(stones)
    )


class StandingRun(NamedTuple):
    colour: Colour
    run: Run
    cutters: list[Run]


def standing_runs(standing: Sequence[frozenset[Hole]]) -> list[StandingRun]:
    """The runs among each colour's marbles, short ones first, each with those that cross it."""
    runs = [(colour, run) for colour in COLOURS for run in runs_of(standing[colour])]
    return [
        StandingRun(colour, run, [other for _, other in runs if run.is_crossed_by(other)])
        for colour, run in sorted(runs, key=lambda pair: pair[1].size)
    ]


def crossings(runs: Sequence[StandingRun]) -> list[Spot]:
    return [
        meeting(*(CENTRES[each.holes[end]] for each in (run, other) for end in (0, -1)))
        for _, run, cutters in runs
        for other in cutters
    ]


def triads(standing: Sequence[frozenset[Hole]]) -> str:
    """The runs among each colour's marbles. A crossed one is faint, with a cross where it is cut."""
    runs = standing_runs(standing)
    lines = [_line(run, colour, is_crossed=bool(cutters)) for colour, run, cutters in runs]
    return "".join(lines + [f'<use href="#crossing" x="{x:.1f}" y="{y:.1f}"/>' for x, y in crossings(runs)])


def _line(run: Run, colour: Colour, *, is_crossed: bool) -> str:
    gap = MARBLE_RADIUS - 1
    path = "".join(
        f"M{point(towards(start, end, gap))} {point(towards(end, start, gap))}"
        for start, end in pairwise(CENTRES[hole] for hole in run.holes)
    )
    kind = (
        f'class="triad {run.size.label} crossed" opacity=".55"'
        if is_crossed
        else f'class="triad {run.size.label}"'
    )
    return (
        f'<g {kind} fill="none"><path d="{path}" stroke="#fff" stroke-width="{_CASINGS[run.size]}"'
        f' stroke-opacity=".85"/><path d="{path}" stroke="{_ink(colour)}" {_STROKES[run.size]}/></g>'
    )


def last_moves(position: Position, moves: Sequence[Move]) -> str:
    """To lie under the marbles: a halo where a move ended, an arrow to it, a cross for its capture."""
    parts = []
    for move in moves:
        if move.to is None:
            continue
        ink, end = _ink(position.owner(move.to)), CENTRES[move.to]
        # The marble may have been captured since.
        glow = 0 if move.to in position.empty else 0.85
        parts.append(
            f'<circle class="last" cx="{end[0]}" cy="{end[1]}" r="30" fill="#fff" fill-opacity="{glow}"'
            f' stroke="{ink}" stroke-width="3"/>'
        )
        if move.origin is not None:
            start = CENTRES[move.origin]
            angle = degrees(atan2(end[1] - start[1], end[0] - start[0]))
            parts.append(
                f'<g fill="{ink}" stroke="#fff" stroke-width="1.5"><path d="M{point(start)} '
                f'{point(towards(end, start, 42))}" stroke="{ink}" stroke-width="4" stroke-dasharray="5 4"/>'
                f'<circle cx="{start[0]}" cy="{start[1]}" r="7"/><path d="M-31 0l-15-9v18z"'
                f' transform="translate({point(end)}) rotate({angle:.0f})"/></g>'
            )
        if move.capture is not None:
            x, y = CENTRES[move.capture]
            cross = f'<path d="M{point((x - 11, y - 11))}l22 22m0-22-22 22" stroke-linecap="round"'
            parts.append(f'{cross} stroke="#fff" stroke-width="9"/>{cross} stroke="{ink}" stroke-width="5"/>')
    return "".join(parts)


def layers(position: Position, marks: Sequence[Move] = ()) -> str:
    """Everything above the surface, in three groups that a page can replace one by one."""
    return (
        f'<g class="marks">{last_moves(position, marks)}</g><g class="marbles">{marbles(position)}</g>'
        f'<g class="triads">{triads(position.marbles)}</g>'
    )

"""Whole pictures of a position, which need no font, style sheet or other file."""

from collections.abc import Sequence

from games.drawing.layout import HEIGHT, VIEW_BOX, WIDTH
from games.drawing.pieces import definitions, layers
from games.drawing.surface import Theme, plain_surface, surface
from games.drawing.text import board_words
from games.engine import Move, Position

CARD_SIZE = (1200, 630)


def document(content: str, *, view_box: str = VIEW_BOX, size: tuple[int, int] = (WIDTH, HEIGHT)) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" width="{size[0]}" height="{size[1]}"'
        f' role="img">{content}</svg>'
    )


def board_svg(
    position: Position, *, marks: Sequence[Move] = (), theme: Theme = Theme.CLASSIC, dark: bool = False
) -> str:
    """`marks` are the last moves, to be highlighted. Around the triangle the picture is transparent."""
    title = f"<title>{board_words(position)}</title>"
    return document(title + definitions() + surface(theme, dark=dark) + layers(position, marks))


def _plain(position: Position, marks: Sequence[Move]) -> str:
    return definitions(shadows=False) + plain_surface() + layers(position, marks)


def board_png(position: Position, *, marks: Sequence[Move] = (), width: int = 600) -> bytes:
    """Drawn for every turn mail, so it does without grain and shadows."""
    return rasterise(document(_plain(position, marks)), width=width)


def card_png(position: Position, *, marks: Sequence[Move] = ()) -> bytes:
    """The board on a wide, opaque card: what a link unfurls to."""
    width, height = CARD_SIZE
    board = _plain(position, marks)
    content = (
        f'<rect width="{width}" height="{height}" fill="#1f3a34"/>'
        f'<g transform="translate({(width - WIDTH) // 2} {(height - HEIGHT) // 2})">{board}</g>'
    )
    return rasterise(document(content, view_box=f"0 0 {width} {height}", size=CARD_SIZE), width=width)


def rasterise(svg: str, *, width: int) -> bytes:
    # Most processes never make a PNG, and need not load the renderer.
    import resvg_py

    return bytes(resvg_py.svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True))

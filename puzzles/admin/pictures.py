from base64 import b64encode
from collections.abc import Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.drawing import board_svg, board_words
from games.engine import Move, Position


def picture(position: Position, marks: Sequence[Move] = ()) -> SafeString:
    """An image rather than inline SVG, whose ids would clash on a page of many boards."""
    data = b64encode(board_svg(position, marks=marks).encode()).decode()
    html = '<img class="puzzle-board" src="data:image/svg+xml;base64,{}" alt="{}">'
    return format_html(html, data, board_words(position))

"""A position as SVG, PNG and text."""

from games.drawing.picture import board_png, board_svg, card_png
from games.drawing.surface import Theme
from games.drawing.text import board_text, board_words

__all__ = ["Theme", "board_png", "board_svg", "board_text", "board_words", "card_png"]

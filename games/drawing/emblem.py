"""The site's sign: one marble of each colour."""

from games.drawing.picture import document
from games.drawing.pieces import definitions


def emblem_svg(*, is_tile: bool = False) -> str:
    """A tile is opaque, with the margin that a phone needs to cut it to any shape."""
    half = 80 if is_tile else 55
    ground = '<rect x="-80" y="-80" width="160" height="160" fill="#1f3a34"/>' if is_tile else ""
    stones = '<use href="#marble-r" y="-26"/><use href="#marble-b" x="-26" y="19"/>'
    stones += '<use href="#marble-y" x="26" y="19"/>'
    view_box = f"{-half} {-half} {2 * half} {2 * half}"
    return document(definitions() + ground + stones, view_box=view_box, size=(512, 512))

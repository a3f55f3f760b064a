"""The positions that the rules page shows."""

from games.engine import Colour, Move, Position, Variant, play, read_hole


def arranged(
    *marbles: str, hands: tuple[int, int, int] = (0, 0, 0), variant: Variant = Variant.STANDARD
) -> Position:
    """Red to move, from each colour's holes by name. Raises InvalidPosition."""
    holes = tuple(frozenset(map(read_hole, own.split())) for own in marbles)
    return Position.from_text(str(Position(holes, frozenset(), Colour.RED, hands, 0, variant)))


def _played(position: Position, text: str) -> tuple[Position, list[Move]]:
    move = Move.from_text(text)
    return play(position, move), [move]


_PLACED = (6, 6, 6)
_CAPTURE = ("f2 f3 e4 i8", "b1 g6 h2 i5 d1", "c3 f6 h7 i3")

EXAMPLES: dict[str, tuple[Position, list[Move]]] = {
    "board": (arranged("e3", "c1", "h6", hands=(8, 8, 8)), []),
    "short": (arranged("c1 d1 e1", "h3 h4 h5", "d3 e4 f5", hands=_PLACED), []),
    "medium": (arranged("a1 c2 e3", "g1 h3 i5", "e5 f4 g3", hands=_PLACED), []),
    "long": (arranged("a1 d2 g3", "c3 f5 i7", "i1 h3 g5", hands=_PLACED), []),
    "capture": _played(arranged(*_CAPTURE), "e4-f4xg6"),
    "crossing": (arranged("c2 e3 g4 h1", "d1 d2 d3 f6", "i4 i5 i6 i7"), []),
    "flying": _played(arranged("b1 h5 h6", "c3 e2 f5 g2 i2", "d3 f3 i4 i9"), "b1-h4xf5"),
    "blockers": _played(arranged(*_CAPTURE, variant=Variant.BLOCKERS), "e4-f4xg6@d3"),
}

"""The board's coordinates as pen strokes, so that a picture needs no font."""

from games.drawing.layout import CENTRES, DIAGONALS, point
from games.engine.board import ROWS

# Each is drawn around its own centre, 9 units wide and 14 high.
_BOWL = "a4 4.2 0 0 0-8 0a4 4.2 0 0 0 8 0"
_GLYPHS = {
    "a": f"m4 0{_BOWL}m0-4.2v8.4",
    "b": f"m4 2{_BOWL}m-8-9v13.2",
    "c": "m3.2-3a4.2 4.2 0 1 0 0 6",
    "d": f"m4 2{_BOWL}m0-9v13.2",
    "e": "m-4 0h8a4.1 4.2 0 1 0-1.2 3",
    "f": "m3.5-6.5q-4.5-1.5-4.5 3.5v9.5m-2.5-8.5h6.5",
    "g": f"m4-2{_BOWL}m0-4.2v9.5c0 4.5-5.5 4.8-7.5 2.4",
    "h": "m-3.5-7v13.2m0-4.7c0-5 7.2-5 7.2 0v4.7",
    "i": "m0-2v8.2m0-12.5v.3",
    "1": "m-2.5-3.5l3.5-2.5v12",
    "2": "m-3.5-3c0-4.2 7-4.2 7 0c0 2.5-4 5.5-7 9h7.5",
    "3": "m-3.3-4.5c2.5-3 7-1.3 6.3 1.7q-.6 2.2-3.5 2.4c6 0 4.5 9-3.2 5.2",
    "4": "m2 6v-12l-6 8.5h8.5",
    "5": "m3.2-6h-6l-.5 5.2c9-2.5 9 9.5-.2 6",
    "6": "m-3.7 2.3a3.7 3.7 0 0 1 7.4 0a3.7 3.7 0 0 1-7.4 0q-.2-7.3 5.7-8.3",
    "7": "m-3.7-6h7.5l-5.3 12",
    "8": "m0-.6a3 2.7 0 0 1 0-5.4a3 2.7 0 0 1 0 5.4a3.6 3.3 0 0 1 0 6.6a3.6 3.3 0 0 1 0-6.6",
    "9": "m3.7-2.3a3.7 3.7 0 0 1-7.4 0a3.7 3.7 0 0 1 7.4 0q.2 7.3-5.7 8.3",
}


def coordinates() -> str:
    """One path: a letter left of each row, and a number beyond both ends of each diagonal."""
    firsts = (CENTRES[row * (row + 1) // 2] for row in range(len(ROWS)))
    letters = [(letter, (x - 39, y - 3)) for letter, (x, y) in zip(ROWS, firsts, strict=True)]
    numbers = [
        (str(place), (x + 19 * way, y - 33 * way))
        for place, ends in enumerate(DIAGONALS, start=1)
        for way, (x, y) in zip((1, -1), ends, strict=True)
    ]
    return "".join(f"M{point(spot)}{_GLYPHS[sign]}" for sign, spot in letters + numbers)


def word(name: str) -> str:
    """A hole's name as one path, around the origin."""
    letter, number = name[0], name[1]
    # Small letters stand on the line of the numbers, though each is drawn around its own centre.
    drop = {"a": 2, "c": 2, "e": 2, "g": 2.5}.get(letter, 0)
    left = -4 if letter in "fi" else -5.7
    return f"M{left} {drop}{_GLYPHS[letter]}M{4 if letter == 'i' else 5.9} 0{_GLYPHS[number]}"

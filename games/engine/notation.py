"""What can stand in a list of moves, and how it is written and read."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from games.engine import messages
from games.engine.board import HOLE_NAMED, NAMES, ROWS, Colour, Hole
from games.engine.errors import MalformedMove, quoted

MAX_MOVE_LENGTH = 64


class Move(NamedTuple):
    """A placement (`to` alone), a step with its capture and blocker, or a pass (nothing)."""

    origin: Hole | None = None
    to: Hole | None = None
    capture: Hole | None = None
    drop: Hole | None = None

    @classmethod
    def from_text(cls, text: str) -> "Move":
        """Read a move as people type it. Raises MalformedMove.

        >>> str(Move.from_text("E3 – E4 × G2"))
        'e3-e4xg2'
        """
        entry = read_entry(text)
        if not isinstance(entry, Move):
            raise MalformedMove(messages.NOT_PLAYABLE(entry=entry))
        return entry

    def __str__(self) -> str:
        if self.to is None:
            return "pass"
        signs = ("", "" if self.origin is None else "-", "x", "@")
        return "".join(sign + NAMES[hole] for sign, hole in zip(signs, self, strict=True) if hole is not None)

    @property
    def step(self) -> "Move":
        """This move without its capture and blocker."""
        return Move(self.origin, self.to)

    def mapped(self, symmetry: tuple[Hole, ...]) -> "Move":
        return Move(*(None if hole is None else symmetry[hole] for hole in self))


PASS = Move()


class Cause(StrEnum):
    RESIGN = "resign"
    TIMEOUT = "timeout"


@dataclass(frozen=True)
class Leave:
    """`resign:y` or `timeout:y`."""

    cause: Cause
    colour: Colour

    def __str__(self) -> str:
        return f"{self.cause}:{self.colour.letter}"


@dataclass(frozen=True)
class Takeback:
    """`takeback:y`: the game goes back to before Yellow's last move.

    It is an entry of its own, so that a list of moves only grows and a ply never means two positions.
    """

    colour: Colour

    def __str__(self) -> str:
        return f"takeback:{self.colour.letter}"


Entry: TypeAlias = Move | Leave | Takeback

_HOLE = r"([a-z][0-9]{1,2})"
_MOVE = re.compile(rf"(?:{_HOLE}(?:-+>?|>|to)?)?{_HOLE}(?:[x*:]{_HOLE})?(?:@{_HOLE})?")
_EVENT = re.compile(r"(resign|timeout|takeback):(r|y|b|red|yellow|blue)")
_LOOK_ALIKES = str.maketrans(dict.fromkeys("‐‑‒–—―−→", "-") | dict.fromkeys("×✕✖х", "x"))


def tidy(text: str) -> str:
    """Undo what keyboards and autocorrection do: capitals, wide forms, dashes, invisible marks."""
    plain = unicodedata.normalize("NFKC", text).lower().translate(_LOOK_ALIKES)
    return "".join(char for char in plain if unicodedata.category(char) != "Cf")


def read_hole(text: str) -> Hole:
    """Raises MalformedMove."""
    name = tidy(text[:MAX_MOVE_LENGTH]).strip()
    if name in HOLE_NAMED:
        return HOLE_NAMED[name]
    if name and name[0] in ROWS:
        last = f"{name[0]}{ROWS.index(name[0]) + 1}"
        raise MalformedMove(messages.NO_HOLE_IN_ROW(text=quoted(name), row=name[0], last=last))
    raise MalformedMove(messages.NO_ROW(text=quoted(name)))


def read_entry(text: str) -> Entry:
    """Read a move, a leaving or a takeback. Raises MalformedMove."""
    if len(text) > MAX_MOVE_LENGTH:
        raise MalformedMove(messages.MOVE_TOO_LONG(text=quoted(text)))
    plain = "".join(tidy(text).split()).rstrip(".!?")
    if plain == "pass":
        return PASS
    if event := _EVENT.fullmatch(plain):
        colour = Colour.from_letter(event[2][0])
        return Takeback(colour) if event[1] == "takeback" else Leave(Cause(event[1]), colour)
    if found := _MOVE.fullmatch(plain):
        return Move(*(None if name is None else read_hole(name) for name in found.groups()))
    raise MalformedMove(messages.NOT_A_MOVE(text=quoted(text)))

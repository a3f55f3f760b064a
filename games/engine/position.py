"""A position: what stands where, its text form, and which positions cannot be."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from games.engine import messages
from games.engine.board import COLOURS, HOLES, ROWS, Colour, Hole
from games.engine.errors import InvalidPosition, quoted
from games.engine.notation import tidy
from games.engine.triads import protectors

MARBLES_EACH = 9
FLYING_MARBLES = 3
# Ruling (draws): three flying marbles a side could go on for ever.
QUIET_LIMIT = 60
MAX_POSITION_LENGTH = 200

_ALL_HOLES = frozenset(HOLES)


class Variant(StrEnum):
    STANDARD = "standard"
    BLOCKERS = "blockers"


@dataclass(frozen=True, slots=True)
class Position:
    """`marbles` and `hands` are indexed by colour. Text becomes a position through `from_text` alone."""

    marbles: tuple[frozenset[Hole], ...]
    blockers: frozenset[Hole]
    turn: Colour
    hands: tuple[int, ...]
    quiet: int
    variant: Variant

    @classmethod
    def start(cls, variant: Variant = Variant.STANDARD) -> "Position":
        return cls((frozenset(),) * 3, frozenset(), Colour.RED, (MARBLES_EACH,) * 3, 0, variant)

    @classmethod
    def from_text(cls, text: str) -> "Position":
        """Read `BOARD TURN HANDS QUIET VARIANT`, in either case and any spacing. Raises InvalidPosition."""
        position = _read(text)
        _require_possible(position)
        return position

    def __str__(self) -> str:
        return f"{self.repetition_key} {self.quiet} {self.variant}"

    @property
    def repetition_key(self) -> str:
        """Board, turn and hands: what has to recur for a repetition."""
        cells = ["#" if hole in self.blockers else "." for hole in HOLES]
        for letter, own in zip("ryb", self.marbles, strict=True):
            for hole in own:
                cells[hole] = letter
        rows = ("".join(cells[row * (row + 1) // 2 :][: row + 1]) for row in range(len(ROWS)))
        return f"{'/'.join(rows)} {self.turn.letter} {','.join(map(str, self.hands))}"

    @property
    def empty(self) -> frozenset[Hole]:
        return _ALL_HOLES.difference(*self.marbles, self.blockers)

    @property
    def survivors(self) -> list[Colour]:
        return [colour for colour in COLOURS if self.marbles[colour] or self.hands[colour]]

    @property
    def is_placing(self) -> bool:
        return self.hands[self.turn] > 0

    @property
    def is_over(self) -> bool:
        """Won, or drawn by the quiet limit. Repetition needs the game's `History`."""
        return len(self.survivors) < 2 or self.quiet >= QUIET_LIMIT

    @property
    def vulnerable(self) -> frozenset[Hole]:
        """Every marble of any colour that no Triad protects."""
        return frozenset[Hole]().union(*self.marbles).difference(protectors(self.marbles))

    def owner(self, hole: Hole) -> Colour | None:
        return next((colour for colour in COLOURS if hole in self.marbles[colour]), None)

    def material(self, colour: Colour) -> int:
        """Marbles on the board and in hand."""
        return len(self.marbles[colour]) + self.hands[colour]

    def is_flying(self, colour: Colour) -> bool:
        return len(self.marbles[colour]) == FLYING_MARBLES and not self.hands[colour]

    def mapped(self, symmetry: tuple[Hole, ...]) -> "Position":
        """This position turned or mirrored by one of `SYMMETRIES`."""
        *marbles, blockers = (
            frozenset(symmetry[hole] for hole in holes) for holes in (*self.marbles, self.blockers)
        )
        return replace(self, marbles=tuple(marbles), blockers=blockers)


def _read(text: str) -> Position:
    if len(text) > MAX_POSITION_LENGTH:
        raise InvalidPosition(messages.POSITION_TOO_LONG(most=MAX_POSITION_LENGTH))
    fields = re.sub(r"\s*([,/])\s*", r"\1", tidy(text)).split()
    if len(fields) != 5:
        raise InvalidPosition(messages.FIVE_PARTS(count=len(fields)))
    board, turn, hands, quiet, variant = fields
    cells = _read_board(board)
    if turn not in ("r", "y", "b"):
        raise InvalidPosition(messages.BAD_TURN(text=quoted(turn)))
    if not re.fullmatch(r"[0-9]{1,2}(,[0-9]{1,2}){2}", hands):
        raise InvalidPosition(messages.BAD_HANDS(text=quoted(hands)))
    if not re.fullmatch(r"[0-9]{1,4}", quiet):
        raise InvalidPosition(messages.BAD_QUIET(text=quoted(quiet)))
    if variant not in tuple(Variant):
        raise InvalidPosition(messages.BAD_VARIANT(text=quoted(variant)))
    *marbles, blockers = (frozenset(hole for hole in HOLES if cells[hole] == sign) for sign in "ryb#")
    in_hand = tuple(map(int, hands.split(",")))
    return Position(tuple(marbles), blockers, Colour.from_letter(turn), in_hand, int(quiet), Variant(variant))


def _read_board(board: str) -> str:
    rows = board.split("/")
    if len(rows) != len(ROWS):
        raise InvalidPosition(messages.NINE_ROWS(count=len(rows)))
    for length, (name, row) in enumerate(zip(ROWS, rows, strict=True), start=1):
        if stray := row.strip(".ryb#"):
            raise InvalidPosition(messages.STRAY_SIGN(row=name, text=quoted(stray[0])))
        if len(row) != length:
            raise InvalidPosition(messages.ROW_LENGTH(row=name, length=length, count=len(row)))
    return "".join(rows)


def _require_possible(position: Position) -> None:
    for colour in COLOURS:
        count = position.material(colour)
        if count > MARBLES_EACH:
            raise InvalidPosition(messages.OVER_NINE(colour=colour, count=count))
        if count in (1, 2):
            raise InvalidPosition(messages.UNDER_THREE(colour=colour, count=count))
    if position.turn not in position.survivors:
        raise InvalidPosition(messages.MOVER_OUT(colour=position.turn))
    to_place = position.hands[position.turn]
    for colour in position.survivors:
        expected = max(to_place - 1, 0) if colour < position.turn else to_place
        if position.hands[colour] != expected:
            raise InvalidPosition(
                messages.HANDS_OUT_OF_ORDER(
                    mover=position.turn,
                    held=to_place,
                    colour=colour,
                    expected=expected,
                    count=position.hands[colour],
                )
            )
    if position.blockers and position.variant is Variant.STANDARD:
        raise InvalidPosition(messages.STANDARD_WITH_BLOCKERS())
    if sum(position.hands) > len(position.empty):
        raise InvalidPosition(messages.NO_ROOM())

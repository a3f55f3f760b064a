"""A game in progress: a position, with what repetition and ranking need to know of its past."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from games.engine.board import COLOURS, Colour
from games.engine.errors import IllegalMove, MalformedMove
from games.engine.moves import play_unchecked, without
from games.engine.notation import PASS, Entry, Leave, Move, Takeback, read_entry
from games.engine.position import QUIET_LIMIT, Position
from games.engine.referee import resolve

# Stored with each game. Raise it when a ruling changes, and keep the old ruling for older games.
RULES_VERSION = 1
REPETITIONS = 3


class Reason(StrEnum):
    WIN = "win"
    QUIET = "quiet"
    REPETITION = "repetition"
    AGREEMENT = "agreement"


@dataclass(frozen=True)
class Result:
    """`ranks` is indexed by colour. Players who draw share rank 1."""

    reason: Reason
    ranks: tuple[int, ...]

    @classmethod
    def from_order(cls, reason: Reason, out: tuple[Colour, ...]) -> "Result":
        """Ruling: players rank by when they went out, in whatever way. The first is third."""
        return cls(reason, tuple(3 - out.index(colour) if colour in out else 1 for colour in COLOURS))

    @property
    def ranks_by_letter(self) -> dict[str, int]:
        return {colour.letter: self.ranks[colour] for colour in COLOURS}


@dataclass(frozen=True)
class History:
    """`earlier` holds the positions since QUIET was last 0, and `out` the colours in the order they went."""

    position: Position
    earlier: tuple[Position, ...] = ()
    out: tuple[Colour, ...] = ()
    is_agreed: bool = False

    @classmethod
    def from_position(cls, position: Position) -> "History":
        return cls(position, out=tuple(colour for colour in COLOURS if colour not in position.survivors))

    @property
    def contenders(self) -> list[Colour]:
        """Those who can still win or draw: the survivors, less any seat that a caretaker plays."""
        return [colour for colour in COLOURS if colour not in self.out]

    @property
    def result(self) -> Result | None:
        reason = self._reason()
        return None if reason is None else Result.from_order(reason, self.out)

    def _reason(self) -> Reason | None:
        now = self.position
        if len(self.contenders) == 1:
            return Reason.WIN
        # Blockers and hands change only when QUIET returns to 0, so marbles and turn tell these apart.
        seen = sum(then.turn is now.turn and then.marbles == now.marbles for then in self.earlier)
        # Ruling (draws): where repetition and the quiet limit coincide, the reason is repetition.
        if seen + 1 >= REPETITIONS:
            return Reason.REPETITION
        if now.quiet >= QUIET_LIMIT:
            return Reason.QUIET
        return Reason.AGREEMENT if self.is_agreed else None

    def resolve(self, move: Move) -> Move:
        """`move` checked, with an only capture filled in. Raises IllegalMove."""
        self._require_running()
        return resolve(self.position, move)

    def after(self, entry: Move | Leave) -> "History":
        """Raises IllegalMove."""
        if isinstance(entry, Leave):
            self._require_running()
            if entry.colour not in self.position.survivors:
                raise IllegalMove(f"{entry.colour.label} is already out")
            position = without(self.position, entry.colour)
        else:
            position = play_unchecked(self.position, self.resolve(entry))
        gone = (colour for colour in self.contenders if colour not in position.survivors)
        return History(position, (*self.earlier, self.position) if position.quiet else (), (*self.out, *gone))

    def handed_over(self, colour: Colour) -> "History":
        """Ruling (leaving): a seat that a caretaker takes ranks as out from now. Raises IllegalMove."""
        self._require_running()
        if colour in self.out:
            raise IllegalMove(f"{colour.label} is already out")
        return replace(self, out=(*self.out, colour))

    def agreed(self) -> "History":
        """Everyone still in agrees to a draw."""
        return replace(self, is_agreed=True)

    def _require_running(self) -> None:
        if self.result:
            raise IllegalMove("the game is over")


class Replay:
    """Follows a list of moves. `line` holds the entries that stand, each with the state before it.

    >>> replay = Replay.from_moves(Position.start(), ["e3", "a1", "takeback:y", "b1"])
    >>> [str(entry) for _, entry in replay.line]
    ['e3', 'b1']
    """

    def __init__(self, start: Position) -> None:
        self.history = History.from_position(start)
        self.line: list[tuple[History, Move | Leave]] = []

    @classmethod
    def from_moves(
        cls, start: Position, moves: Iterable[str], handovers: Sequence[tuple[int, Leave]] = ()
    ) -> "Replay":
        """Raises MalformedMove or IllegalMove, with the number of the move at fault."""
        replay = cls(start)
        for number, text in enumerate(moves, start=1):
            try:
                replay.push(read_entry(text))
            except (MalformedMove, IllegalMove) as error:
                raise type(error)(f"move {number}: {error}") from None
            replay.hand_over(handovers, number)
        return replay

    def hand_over(self, handovers: Sequence[tuple[int, Leave]], ply: int) -> None:
        """Apply those of the caretakers' `handovers` that came after `ply` moves. Raises IllegalMove."""
        for after, leave in handovers:
            if after == ply:
                self.history = self.history.handed_over(leave.colour)

    def push(self, entry: Entry) -> None:
        """Raises IllegalMove."""
        if isinstance(entry, Takeback):
            at = self.takeback_point(entry.colour)
            self.history = self.line[at][0]
            del self.line[at:]
            return
        before = self.history
        if isinstance(entry, Move):
            entry = before.resolve(entry)
        self.history = before.after(entry)
        self.line.append((before, entry))

    def takeback_point(self, colour: Colour) -> int:
        """Where in `line` the last move of `colour` stands, if it can be taken back. Raises IllegalMove."""
        if self.history.result:
            raise IllegalMove("the game is over")
        for at, (before, entry) in reversed(list(enumerate(self.line))):
            if (before.out, before.position.survivors) != (self.history.out, self.history.position.survivors):
                raise IllegalMove("a takeback cannot bring back a player who is out")
            if before.position.turn is colour and entry != PASS:
                return at
        raise IllegalMove(f"{colour.label} has no move to take back")

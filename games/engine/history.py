"""A game in progress: a position, with what repetition and ranking need to know of its past."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from games.engine import messages
from games.engine.board import COLOURS, Colour
from games.engine.ending import Ending, Reason, Result
from games.engine.errors import IllegalMove, MalformedMove
from games.engine.moves import legal_moves, play_unchecked, without
from games.engine.notation import PASS, Entry, Leave, Move, Takeback, read_entry
from games.engine.position import Position
from games.engine.referee import resolve

__all__ = ["REPETITIONS", "RULES_VERSION", "History", "Reason", "Replay", "Result"]

# Stored with each game. Raise it when a ruling changes, and keep the old ruling for older games.
RULES_VERSION = 1
REPETITIONS = 3


@dataclass(frozen=True)
class History:
    """`earlier` holds the positions since QUIET was last 0, and `out` the colours in the order they went.

    `capturers` holds the colour that made each capture, in order.

    >>> red, blue = Colour.RED, Colour.BLUE
    >>> History(Position.start(), ending=Ending.CAPTURES, capturers=(red, blue)).result_if_stopped.ranks
    (2, 3, 1)
    """

    position: Position
    earlier: tuple[Position, ...] = ()
    out: tuple[Colour, ...] = ()
    is_agreed: bool = False
    ending: Ending = Ending.DRAW
    capturers: tuple[Colour, ...] = ()
    is_at_end_date: bool = False

    @classmethod
    def from_position(cls, position: Position, ending: Ending = Ending.DRAW) -> "History":
        out = tuple(colour for colour in COLOURS if colour not in position.survivors)
        return cls(position, out=out, ending=ending)

    @property
    def contenders(self) -> list[Colour]:
        """Those who can still win or draw: the survivors, less any seat that a caretaker plays."""
        return [colour for colour in COLOURS if colour not in self.out]

    @property
    def captures(self) -> tuple[int, ...]:
        """How many marbles each colour has captured. A loser's last two leave the board uncaptured."""
        return tuple(self.capturers.count(colour) for colour in COLOURS)

    @property
    def captures_by_letter(self) -> dict[str, int]:
        return {colour.letter: self.capturers.count(colour) for colour in COLOURS}

    @property
    def last_capturer(self) -> Colour | None:
        return self.capturers[-1] if self.capturers else None

    @property
    def quiet_moves_left(self) -> int:
        """Play stops after this many more moves without a placement or a capture."""
        return max(self.ending.quiet_limit - self.position.quiet, 0)

    @property
    def legal_moves(self) -> list[Move]:
        """The position's, or none once the game is over."""
        return [] if self.result else legal_moves(self.position)

    @property
    def result_if_stopped(self) -> Result:
        """The result if the quiet moves ran out now; of a finished game, its result."""
        return self.result or self.ending.result(Reason.QUIET, self.out, self.capturers)

    @property
    def result(self) -> Result | None:
        reason = self._reason()
        return None if reason is None else self.ending.result(reason, self.out, self.capturers)

    def _reason(self) -> Reason | None:
        now = self.position
        if len(self.contenders) == 1:
            return Reason.WIN
        # Blockers and hands change only when QUIET returns to 0, so marbles and turn tell these apart.
        seen = sum(then.turn is now.turn and then.marbles == now.marbles for then in self.earlier)
        # Ruling (draws): where repetition and the quiet limit coincide, the reason is repetition.
        if seen + 1 >= REPETITIONS:
            return Reason.REPETITION
        if not self.quiet_moves_left:
            return Reason.QUIET
        if self.is_agreed:
            return Reason.AGREEMENT
        return Reason.END_DATE if self.is_at_end_date else None

    def resolve(self, move: Move) -> Move:
        """`move` checked, with an only capture filled in. Raises IllegalMove."""
        self._require_running()
        return resolve(self.position, move)

    def after(self, entry: Move | Leave) -> "History":
        """Raises IllegalMove."""
        capturers = self.capturers
        if isinstance(entry, Leave):
            self._require_running()
            if entry.colour not in self.position.survivors:
                raise IllegalMove(messages.ALREADY_OUT(colour=entry.colour))
            position = without(self.position, entry.colour)
        else:
            move = self.resolve(entry)
            position = play_unchecked(self.position, move)
            if move.capture is not None:
                capturers = (*capturers, self.position.turn)
        gone = (colour for colour in self.contenders if colour not in position.survivors)
        earlier = (*self.earlier, self.position) if position.quiet else ()
        return History(position, earlier, (*self.out, *gone), ending=self.ending, capturers=capturers)

    def handed_over(self, colour: Colour) -> "History":
        """Ruling (leaving): a seat that a caretaker takes ranks as out from now. Raises IllegalMove."""
        self._require_running()
        if colour in self.out:
            raise IllegalMove(messages.ALREADY_OUT(colour=colour))
        return replace(self, out=(*self.out, colour))

    def agreed(self) -> "History":
        """Everyone still in agrees to a draw."""
        return replace(self, is_agreed=True)

    def at_end_date(self) -> "History":
        """A tournament's end date stops play. A game that is over keeps its result."""
        return replace(self, is_at_end_date=True)

    def _require_running(self) -> None:
        if self.result:
            raise IllegalMove(messages.GAME_OVER())


class Replay:
    """Follows a list of moves. `line` holds the entries that stand, each with the state before it.

    >>> replay = Replay.from_moves(Position.start(), ["e3", "a1", "takeback:y", "b1"])
    >>> [str(entry) for _, entry in replay.line]
    ['e3', 'b1']
    """

    def __init__(self, start: Position, ending: Ending = Ending.DRAW) -> None:
        self.history = History.from_position(start, ending)
        self.line: list[tuple[History, Move | Leave]] = []

    @classmethod
    def from_history(cls, history: History) -> "Replay":
        """Goes on from a game in progress."""
        replay = cls(history.position)
        replay.history = history
        return replay

    @classmethod
    def from_moves(
        cls,
        start: Position,
        moves: Iterable[str],
        handovers: Sequence[tuple[int, Leave]] = (),
        ending: Ending = Ending.DRAW,
    ) -> "Replay":
        """Raises MalformedMove or IllegalMove, with the number of the move at fault."""
        replay = cls(start, ending)
        replay.hand_over(handovers, 0)
        for number, text in enumerate(moves, start=1):
            try:
                replay.push(read_entry(text))
            except (MalformedMove, IllegalMove) as error:
                raise type(error)(messages.AT_MOVE(number=number, reason=error)) from None
            replay.hand_over(handovers, number)
        return replay

    @property
    def first(self) -> History:
        """The state before the first entry."""
        return self.line[0][0] if self.line else self.history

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
            raise IllegalMove(messages.GAME_OVER())
        for at, (before, entry) in reversed(list(enumerate(self.line))):
            if (before.out, before.position.survivors) != (self.history.out, self.history.position.survivors):
                raise IllegalMove(messages.TAKEBACK_OF_OUT())
            if before.position.turn is colour and entry != PASS:
                return at
        raise IllegalMove(messages.NO_TAKEBACK(colour=colour))

"""Reads one record: its headers, and what they say of the moves."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from games.engine import messages
from games.engine.ending import Ending, Reason, Result
from games.engine.errors import InvalidRecord, RulesError, quoted
from games.engine.history import History, Replay
from games.engine.notation import Leave, read_entry, tidy
from games.engine.position import Position, Variant
from games.engine.record.lines import Line
from games.engine.record.movetext import read_movetext
from games.engine.record.tokens import Kind, Token, tokens
from games.engine.record.writing import header_text, line_text, rule_headers

MAX_RECORD_LENGTH = 100_000

_HANDOVER = re.compile(r"(\w+:\w+) after ([0-9]{1,4})")


@dataclass(frozen=True)
class Record:
    """A record that was read and replayed. Header names are in title case.

    `line` has the entries of `replay` with their annotations, and `handovers` count those entries.

    >>> record = Record.from_text("1. d2 ! g4 (1... g5) b1 $1")
    >>> record.to_text().splitlines()[-1]
    '1. d2! g4 (1... g5) 1... b1!'
    """

    headers: Mapping[str, str]
    start: Position
    replay: Replay
    line: Line = field(default_factory=Line)
    handovers: Sequence[tuple[int, Leave]] = ()

    @classmethod
    def from_text(cls, text: str, *, first_line: int = 1, first: History | None = None) -> "Record":
        """Raises InvalidRecord, naming the line and the move at fault.

        `first` is the state before the moves, if that is known without the headers.
        """
        found = _tokens_of_one_game(text, first_line)
        headers, lines = _headers(found)
        words = [token.text for token in found if token.kind is Kind.WORD]
        if first is None:
            if not words and not headers:
                raise InvalidRecord(messages.RECORD_EMPTY())
            start = _start(headers, lines, has_drops=any("@" in word for word in words))
            first = History.from_position(start, _ending(headers, lines))
        handovers = _handovers(headers, lines)
        replay, line = read_movetext(
            found, first, lambda replay, ply: _hand_over(replay, handovers, ply, lines)
        )
        # These two leave no trace in the moves.
        reason = "_".join(headers.get("Reason", "").lower().split())
        if reason == Reason.AGREEMENT:
            replay.history = replay.history.agreed()
        elif reason == Reason.END_DATE:
            replay.history = replay.history.at_end_date()
        if words and (result := replay.history.result) and headers.get("Corrected", "").lower() != "yes":
            _check_result(found, result)
        return cls(headers, first.position, replay, line, _standing_handovers(replay, handovers))

    @classmethod
    def from_replay(
        cls,
        replay: Replay,
        headers: Mapping[str, str] | None = None,
        handovers: Sequence[tuple[int, Leave]] = (),
    ) -> "Record":
        line, standing = Line.from_replay(replay), _standing_handovers(replay, handovers)
        return cls(headers or {}, replay.first.position, replay, line, standing)

    @property
    def header_text(self) -> str:
        """A result that the record states stays, as the moves need not reach it."""
        history = self.replay.history
        fields = rule_headers(self.start, history.ending, self.handovers, history.result)
        kept = {name: value for name, value in self.headers.items() if name != "Caretaker"}
        stated = {name: kept[name] for name in ("Result", "Reason") if kept.get(name, "*") != "*"}
        return header_text(kept | fields | stated)

    def to_text(self) -> str:
        """With the comments and variations, and without the moves that were taken back."""
        return f"{self.header_text}\n{line_text(self.line)}"


def read_line(text: str, start: History, handovers: Sequence[tuple[int, Leave]] = ()) -> tuple[Replay, Line]:
    """Moves, comments and variations that need no headers, as `start` is known. Raises InvalidRecord."""
    found = _tokens_of_one_game(text, 1)
    return read_movetext(found, start, lambda replay, ply: replay.hand_over(handovers, ply))


def game_starts(found: Sequence[Token]) -> Iterator[int]:
    """The tokens with which a further game begins: headers below moves, or moves after a result.

    Headers that end the text, and repeat none, belong to the moves above them.
    """
    last_word = max((at for at, token in enumerate(found) if token.kind is Kind.WORD), default=-1)
    names: set[str] = set()
    has_moves = has_result = False
    depth = 0
    for at, token in enumerate(found):
        if token.kind is Kind.HEADER:
            is_parted = has_moves or has_result or found[at - 1].kind is Kind.BLANK_LINE
            is_start = (is_parted and token.name in names) or (has_moves and at < last_word)
        else:
            is_start = has_result and token.kind in (Kind.NUMBER, Kind.WORD)
        if is_start:
            yield at
            names, has_moves, has_result, depth = set(), False, False, 0
        if token.kind is Kind.HEADER:
            names.add(token.name)
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        has_moves |= token.kind is Kind.WORD
        has_result |= token.kind is Kind.RESULT and has_moves and not depth


def _tokens_of_one_game(text: str, first_line: int) -> list[Token]:
    if len(text) > MAX_RECORD_LENGTH:
        raise InvalidRecord(messages.RECORD_TOO_LONG(most=MAX_RECORD_LENGTH))
    found = list(tokens(text, first_line))
    for token in found:
        if token.kind is Kind.OPEN_COMMENT:
            raise InvalidRecord(messages.OPEN_COMMENT(line=token.line))
        if token.kind is Kind.BAD_HEADER:
            raise InvalidRecord(messages.BAD_HEADER(line=token.line, text=quoted(token.text)))
    for at in game_starts(found):
        raise InvalidRecord(messages.SECOND_GAME(line=found[at].line))
    return found


def _headers(found: Sequence[Token]) -> tuple[dict[str, str], dict[str, int]]:
    """Their values, and the line that each is on."""
    headers: dict[str, str] = {}
    lines: dict[str, int] = {}
    for token in found:
        if token.kind is Kind.HEADER:
            if token.name in headers:
                raise InvalidRecord(messages.SECOND_HEADER(line=token.line, name=token.name))
            headers[token.name], lines[token.name] = token.text, token.line
    return headers, lines


def _check_result(found: Sequence[Token], result: Result) -> None:
    """A result stands in a header and, as in PGN, may follow the moves."""
    ranks, depth = "-".join(map(str, result.ranks)), 0
    for token in found:
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        if token.name == "Result" or (token.kind is Kind.RESULT and not depth):
            stated = "-".join(re.findall("[0-9]", tidy(token.text)))
            if token.text.strip("*?- ") and stated != ranks:
                raise InvalidRecord(
                    messages.OTHER_RESULT(line=token.line, text=quoted(token.text), ranks=ranks)
                )


def _standing_handovers(replay: Replay, handovers: Sequence[tuple[int, Leave]]) -> list[tuple[int, Leave]]:
    """Counted without the moves that were taken back."""
    reached = [*(before for before, _ in replay.line), replay.history]
    return [
        (next(at for at, then in enumerate(reached) if leave.colour in then.out), leave)
        for _, leave in handovers
        if leave.colour in replay.history.out
    ]


def _start(headers: Mapping[str, str], lines: Mapping[str, int], *, has_drops: bool) -> Position:
    variant = headers.get("Variant", "").lower()
    if variant and variant not in tuple(Variant):
        raise InvalidRecord(messages.RECORD_VARIANT(line=lines["Variant"]))
    if "Position" not in headers:
        return Position.start(Variant(variant or (Variant.BLOCKERS if has_drops else Variant.STANDARD)))
    try:
        start = Position.from_text(headers["Position"])
    except RulesError as error:
        raise InvalidRecord(messages.AT_LINE(line=lines["Position"], reason=error)) from None
    if variant and variant != start.variant:
        raise InvalidRecord(messages.OTHER_VARIANT(line=lines["Variant"], variant=start.variant))
    return start


def _ending(headers: Mapping[str, str], lines: Mapping[str, int]) -> Ending:
    ending = headers.get("Ending", "").lower() or Ending.DRAW
    if ending not in tuple(Ending):
        raise InvalidRecord(messages.RECORD_ENDING(line=lines["Ending"]))
    return Ending(ending)


def _handovers(headers: Mapping[str, str], lines: Mapping[str, int]) -> list[tuple[int, Leave]]:
    found = []
    for part in filter(None, headers.get("Caretaker", "").split(",")):
        match = _HANDOVER.fullmatch(" ".join(part.lower().split()))
        try:
            leave = read_entry(match[1]) if match else None
        except RulesError:
            leave = None
        if match is None or not isinstance(leave, Leave):
            raise InvalidRecord(messages.RECORD_CARETAKER(line=lines["Caretaker"]))
        found.append((int(match[2]), leave))
    return found


def _hand_over(
    replay: Replay, handovers: list[tuple[int, Leave]], ply: int, lines: Mapping[str, int]
) -> None:
    try:
        replay.hand_over(handovers, ply)
    except RulesError as error:
        raise InvalidRecord(messages.AT_LINE(line=lines["Caretaker"], reason=error)) from None

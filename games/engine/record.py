"""A game as text, in the manner of PGN: headers in brackets, then the moves."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from games.engine import messages
from games.engine.board import COLOURS
from games.engine.ending import Ending, Reason, Result
from games.engine.errors import InvalidRecord, RulesError, quoted
from games.engine.history import Replay
from games.engine.notation import Leave, Move, read_entry, tidy
from games.engine.position import Position, Variant

MAX_RECORD_LENGTH = 100_000
MAX_ENTRIES = 3000

_HEADER = re.compile(r'\[\s*(\w+)\s+["“”]?(.*?)["“”]?\]')
_COMMENT = re.compile(r"\{[^{}]*\}|;[^\n]*|^[ \t]*[#%][^\n]*", re.MULTILINE)
_HANDOVER = re.compile(r"(\w+:\w+) after ([0-9]{1,4})")
# A result at the end, as in PGN, repeats what the headers say.
_NUMBER_OR_RESULT = re.compile(r"(?<![^\s,])(?:[123]-[123]-[123]|\*|[0-9]+)(?![^\s,])|(?<![^\s,])[0-9]+[.)]+")
_SPACED_SIGN = re.compile(r"(?<=[a-z0-9]) ?([-@:]|x(?= ?[a-i][0-9])) ?")


@dataclass(frozen=True)
class Record:
    """A record that was read and replayed. Header names are in title case."""

    headers: Mapping[str, str]
    start: Position
    replay: Replay

    @classmethod
    def from_text(cls, text: str) -> "Record":
        """Raises InvalidRecord, naming the line and the move at fault."""
        if len(text) > MAX_RECORD_LENGTH:
            raise InvalidRecord(messages.RECORD_TOO_LONG(most=MAX_RECORD_LENGTH))
        headers, lines, body = _split(text)
        words = list(_words(body))
        start = _start(headers, lines, has_drops=any("@" in word for _, word in words))
        handovers = _handovers(headers, lines)
        replay = Replay(start, _ending(headers, lines))
        if not words and not headers:
            raise InvalidRecord(messages.RECORD_EMPTY())
        if len(words) > MAX_ENTRIES:
            raise InvalidRecord(messages.TOO_MANY_MOVES(most=MAX_ENTRIES))
        _hand_over(replay, handovers, 0, lines)
        for number, (line, word) in enumerate(words, start=1):
            try:
                replay.push(read_entry(word))
            except RulesError as error:
                raise InvalidRecord(
                    messages.AT_LINE_AND_MOVE(line=line, number=number, text=quoted(word), reason=error)
                ) from None
            _hand_over(replay, handovers, number, lines)
        # These two leave no trace in the moves.
        reason = "_".join(headers.get("Reason", "").lower().split())
        if reason == Reason.AGREEMENT:
            replay.history = replay.history.agreed()
        elif reason == Reason.END_DATE:
            replay.history = replay.history.at_end_date()
        return cls(headers, start, replay)


def write_record(
    *,
    headers: Mapping[str, str],
    start: Position,
    moves: list[str],
    handovers: list[tuple[int, Leave]],
    result: Result | None,
    ending: Ending = Ending.DRAW,
) -> str:
    """`handovers` are the seats that caretakers took, in order, each with the number of moves before it."""
    fields = {**headers, "Variant": str(start.variant)}
    if ending is not Ending.DRAW:
        fields["Ending"] = ending
    if start != Position.start(start.variant):
        fields["Position"] = str(start)
    if handovers:
        fields["Caretaker"] = ", ".join(f"{leave} after {ply}" for ply, leave in handovers)
    fields["Result"] = "-".join(map(str, result.ranks)) if result else "*"
    if result:
        fields["Reason"] = result.reason
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in fields.items()]
    rounds = (f"{number}. {' '.join(texts)}" for number, texts in enumerate(_rounds(start, moves), start=1))
    return "\n".join([*lines, "", *rounds]) + "\n"


def _escaped(value: str) -> str:
    return " ".join(value.split()).replace('"', "'").replace("[", "(").replace("]", ")")


def _rounds(start: Position, moves: list[str]) -> list[list[str]]:
    replay, last = Replay(start), COLOURS[-1]
    rounds: list[list[str]] = []
    for text in moves:
        entry, mover = read_entry(text), replay.history.position.turn
        if not rounds or (isinstance(entry, Move) and mover <= last):
            rounds.append([])
        if isinstance(entry, Move):
            last = mover
        rounds[-1].append(text)
        replay.push(entry)
    return rounds


def _split(text: str) -> tuple[dict[str, str], dict[str, int], str]:
    """The headers, the line that each is on, and the rest with its line breaks kept."""
    headers: dict[str, str] = {}
    lines: dict[str, int] = {}
    body = []
    for number, line in enumerate(text.replace("\ufeff", "").splitlines(), start=1):
        rest = line.strip()
        while len(rest) < 1000 and (header := _HEADER.match(rest)):
            name = header[1].title()
            if name in headers:
                raise InvalidRecord(messages.SECOND_HEADER(line=number, name=name))
            headers[name], lines[name] = header[2].strip(' "“”'), number
            rest = rest[header.end() :].lstrip()
        body.append(rest)
    return headers, lines, "\n".join(body)


def _words(body: str) -> Iterator[tuple[int, str]]:
    bare = _COMMENT.sub(lambda comment: " " + "\n" * comment[0].count("\n"), body)
    for number, line in enumerate(tidy(bare).split("\n"), start=1):
        if "{" in line:
            raise InvalidRecord(messages.OPEN_COMMENT(line=number))
        moves = " ".join(_NUMBER_OR_RESULT.sub(" ", line).replace(",", " ").split())
        for word in _SPACED_SIGN.sub(r"\1", moves).split():
            if word.strip("."):
                yield number, word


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

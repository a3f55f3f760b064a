"""Writes a record."""

from collections.abc import Iterator, Mapping, Sequence

from games.engine.board import COLOURS
from games.engine.ending import Ending, Result, Tiebreak
from games.engine.history import Replay
from games.engine.notation import Leave, Move, read_entry
from games.engine.position import Position
from games.engine.record.lines import Line, Round, glyph_text, joined
from games.engine.record.tokens import plain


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
    fields = {**headers, **rule_headers(start, ending, handovers, result)}
    rounds = (f"{number}. {' '.join(texts)}\n" for number, texts in enumerate(_rounds(start, moves), start=1))
    return f"{header_text(fields)}\n{''.join(rounds)}"


def rule_headers(
    start: Position, ending: Ending, handovers: Sequence[tuple[int, Leave]], result: Result | None
) -> dict[str, str]:
    """The headers that a reader acts on."""
    fields = {"Variant": str(start.variant)}
    if ending is not Ending.DRAW:
        fields["Ending"] = ending
    if start != Position.start(start.variant):
        fields["Position"] = str(start)
    if handovers:
        fields["Caretaker"] = ", ".join(f"{leave} after {ply}" for ply, leave in handovers)
    fields["Result"] = "-".join(map(str, result.ranks)) if result else "*"
    if result:
        fields["Reason"] = result.reason
        if result.decided_by is Tiebreak.DIRECTOR:
            fields["Corrected"] = "yes"
    return fields


def header_text(fields: Mapping[str, str]) -> str:
    return "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in fields.items())


def _escaped(value: str) -> str:
    return plain(value).replace("\\", "\\\\").replace('"', '\\"')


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


def line_text(line: Line) -> str:
    """A round to a row, with its comments and variations."""
    text = " ".join(_words(line, Round(), "\n")).replace(" \n", "\n").strip()
    return text and f"{text}\n"


def compact_text(line: Line) -> str:
    """On one row and without numbers, for an address."""
    return " ".join(_words(line, Round(), None))


def _words(line: Line, start: Round, round_break: str | None) -> Iterator[str]:
    """Without a `round_break` there are no numbers."""
    if line.comment:
        yield f"{{{joined(line.comment)}}}"
    is_interrupted = True
    for node, before, now in line.numbered(start):
        if round_break is not None and now.number != before.number:
            yield f"{round_break}{now.number}."
        elif round_break is not None and is_interrupted:
            yield f"{now.number}..."
        signs = sorted(map(glyph_text, node.glyphs), key=lambda sign: sign[0] == "$")
        yield str(node.entry) + (" " if signs and signs[0][0] == "$" else "") + " ".join(signs)
        if node.comment:
            yield f"{{{joined(node.comment)}}}"
        for variation in node.variations:
            yield f"({' '.join(_words(variation, before, None if round_break is None else ''))})"
        is_interrupted = bool(node.variations)

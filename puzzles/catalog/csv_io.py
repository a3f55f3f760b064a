"""Puzzles as CSV: written plainly, and read as spreadsheets save them."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from games.engine import InvalidPosition, Position, RulesError
from games.engine.errors import quoted
from games.engine.notation import tidy
from games.play.game.records import decode_file
from games.search.prover.goal import Goal, InvalidGoal, Kind, Situation
from games.service import spreadsheets
from games.service.problems import Invalid
from puzzles.models import MAX_TITLE_LENGTH, Puzzle, clean_title
from puzzles.proofs.types import id_of, shape_of

COLUMNS = ("id", "position", "kind", "count", "within", "solution", "rating", "themes")
NEEDED = ("position", "kind", "count", "within")
MAX_BYTES = 5_000_000
MAX_ROWS = 10_000

# A spreadsheet takes a cell as text after an apostrophe. Some also start a new cell at a semicolon or a tab.
_CELL_START, _FORMULA = r"(^|[;\t\r\n])", r"(?=[\s'\"]*[=+\-@＝＋－＠])"
_UNGUARDED, _GUARDED = re.compile(_CELL_START + _FORMULA), re.compile(f"{_CELL_START}'{_FORMULA}")
# The first rows of a board.
_BOARD = re.compile(r"[.ryb#] ?/ ?[.ryb#]{2} ?/", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    line: int
    position: Position
    goal: Goal
    title: str = ""

    @property
    def id(self) -> str:
        return id_of(shape_of(self.position), self.goal)


def write(puzzles: Iterable[Puzzle], out: Any, *, with_titles: bool = False) -> None:
    columns = (*COLUMNS, "title") if with_titles else COLUMNS
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(columns)
    for puzzle in puzzles:
        cells = (str(round(puzzle.rating) if name == "rating" else getattr(puzzle, name)) for name in columns)
        writer.writerow(_UNGUARDED.sub(r"\1'", cell) for cell in cells)


def read(data: bytes, notes: dict[int, str] | None = None) -> tuple[list[Row], dict[int, str]]:
    """The good rows, and what is wrong with the others, by line. Raises Invalid if the whole file is bad.

    `notes` is given whatever was skipped or changed, by line.
    """
    notes = {} if notes is None else notes
    if len(data) > MAX_BYTES:
        raise Invalid(f"a file has at most {MAX_BYTES:,} bytes")
    if spreadsheets.is_workbook(data):
        raise Invalid("this is a workbook or an archive: save the sheet as CSV")
    text = decode_file(data).rstrip("\x1a\0")
    separator, header_line, header = _find_header(text)
    rows, faults = list[Row](), dict[int, str]()
    if unknown := [quoted(name) for name in header if name and name not in (*COLUMNS, "title")]:
        notes[header_line] = f"these columns are not read: {', '.join(unknown[:10])}"
    for line, cells in _records(text, separator):
        if line == header_line or not "".join(cells).strip() or _names(cells) == header:
            continue
        if _is_comment(header, cells):
            if len(notes) < MAX_ROWS:
                notes[line] = "skipped as a comment"
            continue
        if line < header_line:
            if _BOARD.search("".join(cells)):
                faults[line] = f"this puzzle stands above the header, which is on line {header_line}"
            continue
        if len(rows) + len(faults) >= MAX_ROWS:
            raise Invalid(f"a file has at most {MAX_ROWS:,} puzzles")
        try:
            rows.append(_row(line, _by_column(header, cells), notes))
        except RulesError as error:
            faults[line] = str(error)
    return rows, faults


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    try:
        yield from spreadsheets.records(text, separator)
    except spreadsheets.NotCsv as error:
        raise Invalid(f"line {error.line}: this is not CSV; is a quotation mark missing? ({error})") from None


def _is_comment(header: list[str], cells: list[str]) -> bool:
    """A title may start with `#`, and so may a position with a blocker on a1: such rows are puzzles."""
    text = "".join(cells).strip()
    if not text.startswith(("#", "```")):
        return False
    if header[0] in NEEDED and cells[0].strip():
        return not _BOARD.match(text)
    return not (_BOARD.search(text) or any(name in tuple(Kind) for name in _names(cells)))


def _names(cells: list[str]) -> list[str]:
    return [tidy(cell[:100]).strip(" \t'\"#*:") for cell in cells]


def _find_header(text: str) -> tuple[str, int, list[str]]:
    """The separator, and the line and the names of the row that has most of the needed ones."""
    found = [(sign, line, _names(cells)) for sign, line, cells in spreadsheets.possible_headers(text)]
    separator, line, header = max(found, key=lambda row: len({*NEEDED} & {*row[2]}), default=("", 0, []))
    missing = [name for name in NEEDED if name not in header]
    if len(missing) == len(NEEDED):
        raise Invalid(f"the file needs a header row with the columns {', '.join(NEEDED)}")
    if missing:
        raise Invalid(f"line {line}: the header lacks {', '.join(missing)}")
    if twice := [name for name in (*NEEDED, "title") if header.count(name) > 1]:
        raise Invalid(f"line {line}: the header has {twice[0]} twice")
    return separator, line, header


def _by_column(header: list[str], cells: list[str]) -> dict[str, str]:
    if any(_BOARD.search(later) for cell in cells for later in cell.strip().splitlines()[1:]):
        raise RulesError("a cell runs on into the next puzzle: is a quotation mark missing?")
    at = header.index("position")
    if (
        len(cells) > at + 2
        and "," not in cells[at]
        and cells[at + 2].strip().lower().endswith(("ard", "ers"))
    ):
        # Typed without quotation marks, a position falls apart at the commas between its hands.
        cells = [*cells[:at], ",".join(cells[at : at + 3]), *cells[at + 3 :]]
    if any(cell.strip() for cell in cells[len(header) :]):
        raise RulesError(
            f"it has {len(cells)} cells, and the header {len(header)}: put text in quotation marks"
        )
    return dict.fromkeys(header, "") | {name: cell.strip() for name, cell in zip(header, cells, strict=False)}


def _number(name: str, text: str) -> int | None:
    plain = tidy(text[:30]).strip().lstrip("'+")
    if plain in ("", "-", "n/a", "na", "null", "none"):
        return None
    if whole := re.fullmatch(r"([0-9]{1,6})(?:[.,]0{1,2}|\.0+)?(?:e\+?0+)?", plain):
        return int(whole[1])
    raise InvalidGoal(f"{name} is a whole number, not {quoted(text)}")


def read_puzzle(position: str, kind: str, count: str, within: str) -> Situation:
    """Raises InvalidPosition or InvalidGoal."""
    if not position.strip():
        raise InvalidPosition("the position is empty")
    start, word = Position.from_text(position.lstrip("'")), tidy(kind[:30]).strip()
    if word not in tuple(Kind):
        raise InvalidGoal(f"kind is one of {', '.join(Kind)}, not {quoted(kind)}")
    if (moves := _number("within", within)) is None:
        raise InvalidGoal("within is empty: give the number of the solver's moves")
    return Situation.start(start, Goal.of(Kind(word), moves, _number("count", count)))


def _row(line: int, cells: dict[str, str], notes: dict[int, str]) -> Row:
    start = read_puzzle(*(cells[name] for name in NEEDED))
    typed = " ".join(_GUARDED.sub(r"\1", cells.get("title", "")).split())
    if (title := clean_title(typed)) != typed:
        notes[line] = "control characters were taken out of the title"
    if len(title) > MAX_TITLE_LENGTH:
        raise RulesError(f"a title has at most {MAX_TITLE_LENGTH} characters")
    return Row(line, start.position, start.goal, title)

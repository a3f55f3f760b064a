"""CSV as spreadsheets save it: any separator, and a header that need not be the first line."""

import csv
import io
import re
from collections.abc import Iterator

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30


class NotCsv(ValueError):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def records(text: str, separator: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Each with the line that it starts on. Raises NotCsv."""
    # Spaces after a closing quote would be an error, and a quote left open has to stay one.
    text = re.sub(rf'" +(?={re.escape(separator)}|[\r\n]|$)', '"', text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise NotCsv(line, str(error)) from None


def possible_headers(text: str) -> list[tuple[str, int, list[str]]]:
    """The first rows as each separator splits them: the separator, the line and the cells."""
    top = "".join(io.StringIO(text[:100_000], newline="").readlines()[:_HEADER_WITHIN])
    return [
        (separator, line, cells)
        for separator in _SEPARATORS
        for line, cells in records(top, separator, strict=False)
    ]

"""A game as text, in the manner of PGN: headers in brackets, then the moves, comments and variations."""

from games.engine.record.files import RecordText, choose_record, split_records
from games.engine.record.lines import Line, Node
from games.engine.record.movetext import MAX_ENTRIES
from games.engine.record.reading import MAX_RECORD_LENGTH, Record, read_line
from games.engine.record.writing import write_record

__all__ = [
    "MAX_ENTRIES", "MAX_RECORD_LENGTH", "Line", "Node", "Record", "RecordText", "choose_record", "read_line",
    "split_records", "write_record",
]  # fmt: skip

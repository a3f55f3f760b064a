"""The rules of Triapon in plain Python: no Django, no I/O, no clock. docs/rules.md states them."""

from games.engine.board import COLOURS, HOLES, NAMES, SYMMETRIES, Colour, Hole, names
from games.engine.ending import Ending, Reason, Result, Tiebreak
from games.engine.errors import IllegalMove, InvalidPosition, InvalidRecord, MalformedMove, RulesError
from games.engine.history import RULES_VERSION, History, Replay
from games.engine.moves import legal_moves, perft, play_unchecked
from games.engine.notation import PASS, Cause, Entry, Leave, Move, Takeback, read_entry, read_hole
from games.engine.position import QUIET_LIMIT, Position, Variant
from games.engine.referee import parse_move, play

__all__ = [
    "COLOURS", "HOLES", "NAMES", "PASS", "QUIET_LIMIT", "RULES_VERSION", "SYMMETRIES", "Cause", "Colour",
    "Ending", "Entry", "History", "Hole", "IllegalMove", "InvalidPosition", "InvalidRecord", "Leave",
    "MalformedMove", "Move", "Position", "Reason", "Replay", "Result", "RulesError", "Takeback", "Tiebreak",
    "Variant", "legal_moves", "names", "parse_move", "perft", "play", "play_unchecked", "read_entry",
    "read_hole",
]  # fmt: skip

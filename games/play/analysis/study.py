"""What is on an analysis board: a game or a position, and the moves, variations and comments added to it.

Nothing is stored. `fields` says it all, and stands in the board's address.
"""

from dataclasses import replace

from games.engine import History, Position, Replay
from games.engine.record import Line, Record, read_line, split_records
from games.engine.record.tree import Tree
from games.engine.record.writing import compact_text, header_text, rule_headers
from games.play.game import records
from games.play.models import Game

# The address names these by itself.
_START_HEADERS = ("Variant", "Ending", "Position")


class Study:
    """Of a position or an imported record. A record that states its result is a game, and its moves stay."""

    def __init__(self, record: Record) -> None:
        self.record = record
        first = record.replay.first
        is_game = (
            bool(record.handovers) or record.headers.get("Result", "*") != "*" or "Reason" in record.headers
        )
        self.tree = Tree(first, record.line, is_fixed=is_game and bool(record.line.nodes))

    @classmethod
    def from_text(cls, first: History, text: str) -> "Study":
        """`text` is the field `moves`. Raises InvalidRecord."""
        return cls(Record.from_text(text, first=first))

    @property
    def first(self) -> History:
        """Before any caretaker took a seat."""
        handed_over = {leave.colour for _, leave in self.record.handovers}
        return replace(
            self.tree.start, out=tuple(each for each in self.tree.start.out if each not in handed_over)
        )

    def _headers(self) -> dict[str, str]:
        """A result that no move bears out would not outlast the first that is added."""
        record = self.record
        dropped = (*_START_HEADERS, *(() if self.tree.is_fixed else ("Result", "Reason")))
        headers = dict(record.headers) | {
            name: value
            for name, value in rule_headers(record.start, self.first.ending, record.handovers, None).items()
            if name == "Caretaker"
        }
        return {name: value for name, value in headers.items() if name not in dropped}

    def fields(self) -> dict[str, str]:
        first = self.first
        is_plain = first.out == History.from_position(first.position).out
        return {
            "position": "" if first.position == Position.start() else str(first.position),
            "ending": first.ending.value,
            "capturers": "".join(colour.letter for colour in first.capturers),
            "out": "" if is_plain else "".join(colour.letter for colour in first.out),
            "moves": header_text(self._headers()).replace("\n", "") + compact_text(self.tree.main),
        }

    def reread(self) -> "Study":
        """After a change, which must keep to a record's limits. Raises InvalidRecord."""
        return Study.from_text(self.first, self.fields()["moves"])

    def to_text(self) -> str:
        return self.record.to_text()


class GameStudy(Study):
    """Of a stored game, which may have gone on since `notes` were made. Raises InvalidRecord."""

    def __init__(self, game: Game, replay: Replay, notes: str) -> None:
        super().__init__(Record.from_replay(replay, handovers=game.handovers()))
        self.game, self.tree.is_fixed = game, bool(replay.line)
        self.tree.main.annotate_with(read_line(notes, self.first, self.record.handovers)[1])

    def fields(self) -> dict[str, str]:
        """The game's own moves are named only as far as something is added to them."""
        main = self.tree.main
        last = max((at for at, node in enumerate(main.nodes, start=1) if node.is_annotated), default=0)
        return {"moves": compact_text(Line(main.nodes[:last], main.comment) if self.tree.is_fixed else main)}

    def reread(self) -> "Study":
        return GameStudy(self.game, self.record.replay, self.fields()["moves"])

    def to_text(self) -> str:
        return replace(self.record, headers=split_records(records.record_of(self.game))[0].headers).to_text()

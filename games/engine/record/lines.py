"""Moves with their comments and variations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from games.engine.board import COLOURS, Colour
from games.engine.history import History, Replay
from games.engine.notation import Leave, Move
from games.engine.record.tokens import plain

# PGN's numeric annotation glyphs from $1 on.
GLYPH_SIGNS = ("!", "?", "!!", "??", "!?", "?!")


def glyph_text(glyph: int) -> str:
    return GLYPH_SIGNS[glyph - 1] if 1 <= glyph <= len(GLYPH_SIGNS) else f"${glyph}"


def joined(*comments: str) -> str:
    """One comment that can stand between braces."""
    return plain(" ".join(comments)).replace("{", "(").replace("}", ")")


class Round(NamedTuple):
    """A row of a list of moves, in which each colour has its column, and the last colour in it so far."""

    number: int = 0
    last: Colour = COLOURS[-1]

    def after(self, colour: Colour) -> "Round":
        return Round(self.number + (colour <= self.last), colour)


@dataclass
class Node:
    """An entry of a line. Each of its `variations` is played in its stead."""

    before: History
    entry: Move | Leave
    after: History
    comment: str = ""
    glyphs: list[int] = field(default_factory=list)
    variations: list["Line"] = field(default_factory=list)

    @property
    def colour(self) -> Colour:
        return self.entry.colour if isinstance(self.entry, Leave) else self.before.position.turn

    @property
    def is_annotated(self) -> bool:
        return bool(self.comment or self.glyphs or self.variations)

    def add_variation(self, line: "Line") -> None:
        """Alternatives to the variation's first move are alternatives to this one."""
        if line.nodes:
            first = line.nodes[0]
            self.variations += [line, *first.variations]
            first.variations = []


@dataclass
class Line:
    """`comment` stands before the first move."""

    nodes: list[Node] = field(default_factory=list)
    comment: str = ""

    @classmethod
    def from_replay(cls, replay: Replay) -> "Line":
        reached = [*(before for before, _ in replay.line), replay.history]
        return cls([Node(before, entry, reached[at + 1]) for at, (before, entry) in enumerate(replay.line)])

    @classmethod
    def from_moves(cls, history: History, moves: Iterable[str]) -> "Line":
        """Raises MalformedMove or IllegalMove."""
        replay = Replay.from_history(history)
        for move in moves:
            replay.push(Move.from_text(move))
        return cls.from_replay(replay)

    def numbered(self, before: Round | None = None) -> Iterator[tuple[Node, Round, Round]]:
        """Each node with the round before and after it. A variation starts from its node's `before`."""
        before = before or Round()
        for node in self.nodes:
            after = before.after(node.colour)
            yield node, before, after
            before = after

    def annotate_with(self, other: "Line") -> None:
        """Take over the annotations of a line from the same start. Where it parts, it is a variation."""
        self.comment = other.comment
        if not self.nodes:
            self.nodes = other.nodes
            return
        for at, theirs in enumerate(other.nodes):
            if at == len(self.nodes):
                # A variation replaces a move, so one that goes on from the end repeats the last.
                last = self.nodes[-1]
                last.add_variation(Line([Node(last.before, last.entry, last.after), *other.nodes[at:]]))
                return
            node = self.nodes[at]
            if node.entry != theirs.entry:
                node.add_variation(Line(other.nodes[at:]))
                return
            node.comment, node.glyphs, node.variations = theirs.comment, theirs.glyphs, theirs.variations

"""Finds, adds and removes moves in a line with variations."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.history import History
from games.engine.notation import Leave, Move
from games.engine.record.lines import Line, Node, joined

# (18,) is after the main line's 18th entry, and (18, 1, 2) after the second of that entry's first variation.
Path = tuple[int, ...]


def onward(path: Path, steps: int = 1) -> Path:
    return (*path[:-1], path[-1] + steps)


def previous(path: Path) -> Path:
    return onward(path[:-2] if len(path) > 1 and path[-1] == 1 else path, -1)


@dataclass
class Tree:
    """If `is_fixed`, the main line is a game's, and whatever else is played is a variation.

    A method that changes the tree returns the path at which the board then stands.
    """

    start: History
    main: Line
    is_fixed: bool = False

    @property
    def end(self) -> Path:
        return (len(self.main.nodes),)

    def nearest(self, path: Path) -> Path:
        """As much of `path` as exists."""
        line = self.main
        found: Path = (min(path[0], len(line.nodes)),)
        for variation, count in zip(path[1::2], path[2::2], strict=False):
            lines = line.nodes[found[-1] - 1].variations if found[-1] else []
            if found != path[: len(found)] or not 1 <= variation <= len(lines) or count < 1:
                break
            line = lines[variation - 1]
            found = (*found, variation, min(count, len(line.nodes)))
        return found

    def line(self, path: Path) -> Line:
        line = self.main
        for count, variation in zip(path[:-1:2], path[1::2], strict=True):
            line = line.nodes[count - 1].variations[variation - 1]
        return line

    def node(self, path: Path) -> Node | None:
        return self.line(path).nodes[path[-1] - 1] if path[-1] else None

    def history(self, path: Path) -> History:
        return node.after if (node := self.node(path)) else self.start

    def play(self, path: Path, entries: Sequence[Move | Leave]) -> Path:
        """To the first of `entries`, in a line that holds them all. Raises IllegalMove."""
        nodes, history = [], self.history(path)
        for entry in entries:
            played = history.resolve(entry) if isinstance(entry, Move) else entry
            nodes.append(Node(history, played, history := history.after(played)))
        line = self.line(path)
        ahead = line.nodes[path[-1] :]
        if not ahead and self.is_fixed and len(path) == 1:
            return self.play(self._beyond_the_end(), entries)
        if not ahead:
            line.nodes += nodes
            return onward(path)
        choices = [ahead, *(variation.nodes for variation in ahead[0].variations)]
        wanted = [node.entry for node in nodes]
        for number, choice in enumerate(choices):
            if [node.entry for node in choice[: len(nodes)]] == wanted:
                return (*onward(path), number, 1) if number else onward(path)
        ahead[0].variations.append(Line(nodes))
        return (*onward(path), len(choices), 1)

    def _beyond_the_end(self) -> Path:
        """A variation replaces a move, so one that goes on from the game's end repeats the last."""
        last = self.main.nodes[-1]
        firsts = [variation.nodes[0].entry for variation in last.variations]
        if last.entry not in firsts:
            last.variations.append(Line([Node(last.before, last.entry, last.after)]))
            firsts.append(last.entry)
        return (*self.end, firsts.index(last.entry) + 1, 1)

    def comment(self, path: Path, text: str) -> None:
        (self.node(path) or self.main).comment = joined(text)

    def can_cut(self, path: Path) -> bool:
        return len(path) > 1 or (path[0] > 0 and not self.is_fixed)

    def cut(self, path: Path) -> Path:
        """Removes a move and what follows it. The first alternative to it takes its place."""
        if not self.can_cut(path):
            return path
        line = self.line(path)
        alternatives = line.nodes[path[-1] - 1].variations
        del line.nodes[path[-1] - 1 :]
        if alternatives:
            _append(line, *alternatives)
        elif not line.nodes and len(path) > 1:
            del self.line(path[:-2]).nodes[path[-3] - 1].variations[path[-2] - 1]
        return previous(path)

    def can_promote(self, path: Path) -> bool:
        return len(path) > (3 if self.is_fixed else 1)

    def promote(self, path: Path) -> Path:
        """A variation changes places with the moves that it replaces."""
        if not self.can_promote(path):
            return path
        parent, at = self.line(path[:-2]), path[-3] - 1
        demoted = Line(parent.nodes[at:])
        others, demoted.nodes[0].variations = demoted.nodes[0].variations, []
        del parent.nodes[at:]
        promoted = others.pop(path[-2] - 1)
        _append(parent, promoted, demoted, *others)
        return (*path[:-3], at + path[-1])


def _append(line: Line, sequel: Line, *alternatives: Line) -> None:
    first = sequel.nodes[0]
    first.comment, first.variations = joined(sequel.comment, first.comment), list(alternatives)
    line.nodes += sequel.nodes

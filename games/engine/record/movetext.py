"""Replays the part of a record below its headers, variations and all."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from games.engine import messages
from games.engine.errors import InvalidRecord, MalformedMove, RulesError, quoted
from games.engine.history import History, Replay
from games.engine.notation import Entry, Leave, Move, Takeback, read_entry
from games.engine.position import Position
from games.engine.record.lines import GLYPH_SIGNS, Line, Node, joined
from games.engine.record.numbering import Numbering, counts_plies
from games.engine.record.tokens import Kind, Token

MAX_ENTRIES = 3000
MAX_DEPTH = 40
_MOST_GLYPHS = 4
_T = TypeVar("_T")


class _LineReader:
    """Reads the game, or the variation that `opening` begins. `count` is the entries that came before."""

    def __init__(
        self, history: History, numbering: Numbering, count: int = 0, opening: Token | None = None
    ) -> None:
        self.replay, self.line = Replay.from_history(history), Line()
        self.numbering, self.count, self.opening = numbering, count, opening
        self.number: Token | None = None
        self._numberings: list[Numbering] = []
        self._comments: list[str] = []
        self._taken_back: Line | None = None
        self._may_be_midway = opening is not None

    def play(self, word: Token) -> None:
        self.end_comment()
        self.count += 1
        before, numbering = self.replay.history, self.numbering
        entry = self._checked(word, lambda: self._entry(word))
        if isinstance(entry, Move):
            # First, since a move that is left out is the likelier cause of an illegal one.
            turn, midway = before.position.turn, self._may_be_midway
            self.numbering = numbering.after_move(turn, self.number, may_be_midway=midway)
            self.number = None
        elif isinstance(entry, Leave):
            self.numbering = numbering.after_leaving(entry.colour)
        self._may_be_midway = self.number is not None
        self._checked(word, lambda: self.replay.push(entry))
        if isinstance(entry, Takeback):
            self._take_back()
            return
        node = Node(*self.replay.line[-1], self.replay.history)
        if self._taken_back:
            node.add_variation(self._taken_back)
            self._taken_back = None
        self.line.nodes.append(node)
        self._numberings.append(numbering)

    def _entry(self, word: Token) -> Entry:
        entry = read_entry(word.text)
        if self.opening and isinstance(entry, Takeback):
            raise MalformedMove(messages.NOT_PLAYABLE(entry=entry))
        return entry

    def _checked(self, word: Token, act: Callable[[], _T]) -> _T:
        try:
            return act()
        except RulesError as error:
            at = messages.AT_LINE_IN_VARIATION if self.opening else messages.AT_LINE_AND_MOVE
            raise InvalidRecord(
                at(line=word.line, number=self.count, text=quoted(word.text), reason=error)
            ) from None

    def _take_back(self) -> None:
        """Moves that are taken back stay as a variation if something was said about them."""
        at = len(self.replay.line)
        undone = self.line.nodes[at:]
        self._taken_back = Line(undone) if any(node.is_annotated for node in undone) else None
        self.numbering = self.numbering.after_takeback(self._numberings[at])
        del self.line.nodes[at:], self._numberings[at:]

    def comment(self, text: str) -> None:
        self._comments.append(text)

    def end_comment(self) -> None:
        if self._comments:
            about = self.line.nodes[-1] if self.line.nodes else self.line
            about.comment, self._comments = joined(about.comment, *self._comments), []

    def mark(self, text: str) -> None:
        glyph = int(text[1:]) if text[0] == "$" else GLYPH_SIGNS.index(text[:2]) + 1
        if self.line.nodes and glyph not in (glyphs := self.line.nodes[-1].glyphs):
            glyphs[:] = [*glyphs, glyph][:_MOST_GLYPHS]

    def variation(self, opening: Token) -> "_LineReader":
        if not self.line.nodes:
            raise InvalidRecord(messages.VARIATION_TOO_EARLY(line=opening.line))
        self._may_be_midway = False
        return _LineReader(self.line.nodes[-1].before, self._numberings[-1], self.count - 1, opening)


def read_movetext(
    tokens: Sequence[Token], start: History, hand_over: Callable[[Replay, int], None]
) -> tuple[Replay, Line]:
    """`hand_over` is called at the start and after each entry, with their count. Raises InvalidRecord."""
    if sum(token.kind is Kind.WORD for token in tokens) > MAX_ENTRIES:
        raise InvalidRecord(messages.TOO_MANY_MOVES(most=MAX_ENTRIES))
    is_given = start.position != Position.start(start.position.variant)
    game = _LineReader(start, Numbering(counts_plies(tokens, start.position.turn), is_free=is_given))
    hand_over(game.replay, 0)
    readers = [game]
    for token in tokens:
        reader = readers[-1]
        match token.kind:
            case Kind.WORD:
                reader.play(token)
                if reader is game:
                    hand_over(game.replay, game.count)
                    if game.line.nodes:
                        game.line.nodes[-1].after = game.replay.history
            case Kind.NUMBER:
                reader.number = token
            case Kind.COMMENT:
                reader.comment(token.text)
            case Kind.GLYPH:
                reader.mark(token.text)
            case Kind.OPEN:
                if len(readers) > MAX_DEPTH:
                    raise InvalidRecord(messages.VARIATION_TOO_DEEP(line=token.line, most=MAX_DEPTH))
                readers.append(reader.variation(token))
            case Kind.CLOSE:
                if reader is game:
                    raise InvalidRecord(messages.NO_VARIATION(line=token.line))
                readers.pop().end_comment()
                readers[-1].line.nodes[-1].add_variation(reader.line)
    if opening := readers[-1].opening:
        raise InvalidRecord(messages.OPEN_VARIATION(line=opening.line))
    game.end_comment()
    return game.replay, game.line

"""A file of many records."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from games.engine import messages
from games.engine.errors import InvalidRecord
from games.engine.record.reading import Record, game_starts
from games.engine.record.tokens import Kind, Token, lines_of, tokens


@dataclass(frozen=True)
class RecordText:
    """One game of a file, not yet replayed. `first_line` is where it stands there."""

    text: str
    first_line: int
    headers: Mapping[str, str]

    def read(self) -> Record:
        """Raises InvalidRecord, naming the file's line."""
        return Record.from_text(self.text, first_line=self.first_line)


def split_records(text: str) -> list[RecordText]:
    """The games of a file, of which there is at least one. A fault in one does not harm the others.

    >>> [each.headers for each in split_records('[Red "ada"]\\n1. e3\\n\\n[Red "ben"]\\n1. a1')]
    [{'Red': 'ada'}, {'Red': 'ben'}]
    """
    lines, found = lines_of(text), list(tokens(text))
    cuts = [(0, 1), *_cuts(found), (len(found), len(lines) + 1)]
    return [
        RecordText(
            "\n".join(lines[first_line - 1 : next_line - 1]),
            first_line,
            {token.name: token.text for token in found[first:end] if token.kind is Kind.HEADER},
        )
        for (first, first_line), (end, next_line) in pairwise(cuts)
    ]


def _cuts(found: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """The first token and line of each further game. Comments after a blank line lead into it."""
    for start in game_starts(found):
        cut = at = start
        while at and found[at - 1].kind in (Kind.COMMENT, Kind.BLANK_LINE):
            at -= 1
            if found[at].kind is Kind.BLANK_LINE:
                cut = at
        # Games that share a line stay together, for the reader to refuse.
        if found[cut].line > found[cut - 1].line:
            yield cut, found[cut].line


def choose_record(games: Sequence[RecordText], number: int | None) -> Record:
    """The game with this number, from 1. A file's only game needs none. Raises InvalidRecord."""
    if number is None and len(games) > 1:
        raise InvalidRecord(messages.MANY_GAMES(line=games[1].first_line, count=len(games)))
    if number is not None and not 1 <= number <= len(games):
        raise InvalidRecord(messages.NO_SUCH_GAME(number=number, count=len(games)))
    return games[(number or 1) - 1].read()

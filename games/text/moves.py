"""Moves and positions in sentences that a screen reader says well."""

from typing import NamedTuple

from games.engine import COLOURS, NAMES, Cause, Colour, Leave, Move, Position, Takeback, names
from games.text.sentences import Sentence, Text, Wording, paragraph


class ByPerson(NamedTuple):
    """A sentence about somebody else, and the same about the reader: verbs change with the person."""

    other: Wording
    reader: Wording

    def __call__(self, who: Text | Colour | None, **values: object) -> Sentence:
        """`who` is None for the reader."""
        return self.reader(**values) if who is None else self.other(who=who, **values)


RESIGNED = ByPerson(
    Wording("move.resigned", "%(who)s resigned."), Wording("move.resigned.you", "You resigned.")
)
TIMED_OUT = ByPerson(
    Wording("move.timed_out", "%(who)s ran out of time."),
    Wording("move.timed_out.you", "You ran out of time."),
)
TOOK_BACK = ByPerson(
    Wording("move.took_back", "%(who)s took a move back."),
    Wording("move.took_back.you", "You took a move back."),
)
_PASSED = ByPerson(
    Wording("move.passed", "%(who)s had no move and passed."),
    Wording("move.passed.you", "You had no move and passed."),
)
_PLACED = ByPerson(
    Wording("move.placed", "%(who)s placed on %(to)s."),
    Wording("move.placed.you", "You placed on %(to)s."),
)
_MOVED = ByPerson(
    Wording("move.moved", "%(who)s moved %(origin)s to %(to)s."),
    Wording("move.moved.you", "You moved %(origin)s to %(to)s."),
)
_CAPTURED = ByPerson(
    Wording("move.captured", "%(who)s moved %(origin)s to %(to)s and captured %(capture)s."),
    Wording("move.captured.you", "You moved %(origin)s to %(to)s and captured %(capture)s."),
)
_CAPTURED_FROM = ByPerson(
    Wording(
        "move.captured_from", "%(who)s moved %(origin)s to %(to)s and captured %(victim)s’s %(capture)s."
    ),
    Wording(
        "move.captured_from.you", "You moved %(origin)s to %(to)s and captured %(victim)s’s %(capture)s."
    ),
)
_BLOCKER = Wording("move.blocker", "A blocker went on %(drop)s.")
_WITH_NOTATION = Wording("move.with_notation", "%(narration)s (%(move)s)")
_FORCED = Wording("move.forced", "It was the only move.")
_OUT = Wording("move.victim_out", "%(victim)s is out, and their last two marbles leave the board.")

_MARBLES = Wording("position.marbles", "%(colour)s: %(holes)s.")
_BLOCKERS = Wording("position.blockers", "Blockers: %(holes)s.")
_EMPTY = Wording("position.empty", "The board is empty.")


def narrate_entry(
    entry: Move | Leave | Takeback,
    who: Text | Colour | None,
    *,
    victim: Colour | None = None,
    is_forced: bool = False,
) -> Sentence:
    """What `who` did, or the reader if that is None. `victim` is whose marble was captured, if known."""
    if isinstance(entry, Leave):
        return (RESIGNED if entry.cause is Cause.RESIGN else TIMED_OUT)(who)
    if isinstance(entry, Takeback):
        return TOOK_BACK(who)
    holes = {part: NAMES[hole] for part, hole in entry._asdict().items() if hole is not None}
    if entry.to is None:
        return _PASSED(who)
    if entry.origin is None:
        deed = _PLACED(who, **holes)
    elif entry.capture is None:
        deed = _MOVED(who, **holes)
    else:
        deed = _CAPTURED(who, **holes) if victim is None else _CAPTURED_FROM(who, victim=victim, **holes)
    return paragraph(deed, _BLOCKER(**holes) if "drop" in holes else None, _FORCED if is_forced else None)


def with_notation(narration: Sentence, entry: Move | Leave | Takeback) -> Sentence:
    """For a reader who answers in notation. A placement is its own."""
    is_step = isinstance(entry, Move) and entry.origin is not None
    return _WITH_NOTATION(narration=narration, move=str(entry)) if is_step else narration


def narrate(before: Position, entry: Move | Leave, after: Position) -> Sentence:
    """What an entry did, with the players named by their colours."""
    if isinstance(entry, Leave):
        return narrate_entry(entry, entry.colour)
    victim = None if entry.capture is None else before.owner(entry.capture)
    is_out = victim is not None and victim not in after.survivors
    return paragraph(
        narrate_entry(entry, before.turn, victim=victim), _OUT(victim=victim) if is_out else None
    )


def position_words(position: Position) -> Sentence:
    """As in "Red: a1, b2. Blue: e3."."""
    groups = [
        _MARBLES(colour=colour, holes=list(names(position.marbles[colour])))
        for colour in COLOURS
        if position.marbles[colour]
    ]
    if position.blockers:
        groups.append(_BLOCKERS(holes=list(names(position.blockers))))
    return paragraph(*groups) if groups else _EMPTY()

"""Takes in a curator's puzzles: all of them, once proved, or none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.engine import Position
from games.search.prover.goal import Goal
from games.service.problems import Invalid
from puzzles.catalog import csv_io, curation
from puzzles.models import Puzzle
from puzzles.proofs.types import ProvedPuzzle

# For each position and goal, the puzzle or why it is none.
Prove = Callable[[Sequence[tuple[Position, Goal]]], list[ProvedPuzzle | str]]


class BadRows(Invalid):
    def __init__(self, faults: dict[int, str]) -> None:
        super().__init__(f"nothing was imported: {len(faults)} bad row{'s' * (len(faults) != 1)}")
        self.lines = [f"line {line}: {fault}" for line, fault in sorted(faults.items())]


@dataclass(frozen=True)
class Imported:
    added: int
    known: int
    # What was left out or changed on the way in, by line.
    notes: Sequence[str] = ()

    def __str__(self) -> str:
        return f"Added {self.added} puzzle{'s' * (self.added != 1)}; {self.known} already here."


def import_csv(data: bytes, prove: Prove) -> Imported:
    """Raises Invalid, or BadRows with every bad row."""
    notes = dict[int, str]()
    rows, faults = csv_io.read(data, notes)
    known, new = dict(Puzzle.objects.values_list("pk", "title")), dict[str, csv_io.Row]()
    for row in rows:
        if (puzzle_id := row.id) in known:
            if row.title and row.title != known[puzzle_id]:
                notes[row.line] = f"this is puzzle {puzzle_id}, whose title stays as it is"
        elif (first := new.setdefault(puzzle_id, row)) is not row:
            notes[row.line] = f"left out, as it is the same puzzle as on line {first.line}"
    found = prove([(row.position, row.goal) for row in new.values()]) if new else []
    faults |= {row.line: why for row, why in zip(new.values(), found, strict=True) if isinstance(why, str)}
    if faults:
        raise BadRows(faults)
    titles = {puzzle_id: row.title for puzzle_id, row in new.items()}
    proved = [one for one in found if isinstance(one, ProvedPuzzle)]
    added = len(curation.add_approved(proved, source=Puzzle.Source.CURATOR, titles=titles))
    return Imported(added, len(rows) - added, [f"line {at}: {note}" for at, note in sorted(notes.items())])


def add_puzzle(row: csv_io.Row, prove: Prove) -> Puzzle:
    """Add one puzzle. Raises Invalid, with the refutation if there is one."""
    if not Puzzle.objects.filter(pk=row.id).exists():
        [found] = prove([(row.position, row.goal)])
        if isinstance(found, str):
            raise Invalid(found)
        if added := curation.add_approved([found], source=Puzzle.Source.CURATOR, titles={row.id: row.title}):
            return added[0]
    raise Invalid(f"this is puzzle {row.id}, perhaps turned, mirrored or in other colours")

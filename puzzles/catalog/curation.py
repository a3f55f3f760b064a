"""Adds puzzles, and changes their status."""

from collections.abc import Iterable, Mapping, Sequence

from django.db import transaction
from django.db.models import QuerySet

from puzzles.catalog import daily
from puzzles.models import PUZZLE_DEVIATION, Ledger, Puzzle
from puzzles.proofs import lookup
from puzzles.proofs.types import ProvedPuzzle


def unsaved_puzzle(proved: ProvedPuzzle, **fields: str) -> Puzzle:
    return Puzzle(
        id=proved.id,
        shape=proved.shape,
        position=str(proved.position),
        kind=proved.goal.kind,
        count=proved.goal.count,
        within=proved.goal.within,
        solution=" ".join(map(str, proved.solution)),
        variations=proved.variations,
        themes=" ".join(proved.themes),
        rating=proved.rating,
        deviation=PUZZLE_DEVIATION,
        **fields,
    )


def known_ids() -> set[str]:
    return set(Puzzle.objects.values_list("pk", flat=True))


@transaction.atomic
def add_approved(
    found: Iterable[ProvedPuzzle], *, source: str, titles: Mapping[str, str] | None = None
) -> list[Puzzle]:
    """Returns the new ones. A puzzle that is here already stays as it is, whatever its status."""
    Ledger.locked()
    known, titles = known_ids(), titles or {}
    new = {proved.id: proved for proved in found if proved.id not in known}
    rows = [
        unsaved_puzzle(proved, source=source, status=Puzzle.Status.APPROVED, title=titles.get(pk, ""))
        for pk, proved in new.items()
    ]
    Puzzle.objects.bulk_create(rows)
    lookup.queue_proofs(rows)
    return rows


@transaction.atomic
def add_candidates(found: Sequence[ProvedPuzzle], *, source: str, game_id: str = "") -> int:
    """Returns how many were new. A position that is here already is left out, whatever its goal."""
    Ledger.locked()
    shapes = {proved.shape: proved for proved in found}
    known = set(Puzzle.objects.filter(shape__in=shapes).values_list("shape", flat=True))
    rows = [
        unsaved_puzzle(new, source=source, game_id=game_id)
        for shape, new in shapes.items()
        if shape not in known
    ]
    return len(Puzzle.objects.bulk_create(rows))


@transaction.atomic
def set_status(puzzles: QuerySet[Puzzle], status: str) -> int:
    """Returns how many changed. One that players may have met is retired instead of hidden."""
    Ledger.locked()
    changed = []
    for puzzle in puzzles.exclude(status=status):
        was = puzzle.status
        hides = status in (Puzzle.Status.CANDIDATE, Puzzle.Status.REJECTED)
        if status == Puzzle.Status.RETIRED and not puzzle.is_public:
            puzzle.status = Puzzle.Status.REJECTED
        else:
            puzzle.status = Puzzle.Status.RETIRED if hides and puzzle.is_public else status
        if puzzle.status != was:
            changed.append(puzzle)
    Puzzle.objects.bulk_update(changed, ["status"], batch_size=200)
    if status == Puzzle.Status.APPROVED:
        lookup.queue_proofs(changed)
    else:
        daily.withdraw([puzzle.pk for puzzle in changed])
    return len(changed)

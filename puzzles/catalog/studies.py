"""Keeps what follows from a puzzle's proof up to date: its variations, its themes and its first rating."""

import time
from collections.abc import Iterable

from django.db.models import QuerySet

from puzzles.models import Puzzle
from puzzles.proofs.types import ProvedPuzzle

# A worker has others waiting. A puzzle that is dearer than this keeps its rating, and gets no variations.
MAX_NODES = 20_000_000


def apply(found: Iterable[ProvedPuzzle]) -> None:
    """To those that are stored. A rating that an attempt has moved stays."""
    fields = ["position", "solution", "variations", "themes", "rating"]
    stored = {pk: values for pk, *values in Puzzle.objects.values_list("pk", *fields)}
    for one in found:
        if one.id not in stored:
            continue
        position, solution, variations, themes, rating = stored[one.id]
        row, new_themes = Puzzle.objects.filter(pk=one.id), " ".join(one.themes)
        if rating != one.rating:
            row.filter(plays=0).update(rating=one.rating)
        # The site may have found the same puzzle itself, turned or mirrored. Its own is studied by a worker.
        is_same = (position, solution) == (str(one.position), " ".join(map(str, one.solution)))
        if is_same and (variations, themes) != (one.variations, new_themes):
            row.update(variations=one.variations, themes=new_themes)


def _due() -> QuerySet[Puzzle]:
    public = [Puzzle.Status.APPROVED, Puzzle.Status.RETIRED]
    return Puzzle.objects.filter(variations__isnull=True, status__in=public)


def is_due() -> bool:
    return _due().exists()


def study_next() -> bool:
    """Study the site's own older puzzles for a slice of time. Returns whether there were any."""
    if not (due := list(_due().order_by("pk")[:20])):
        return False
    # Imported here, so that only the worker that proves loads the compiler.
    from games.search.prover.proof import TooDeep
    from puzzles.proofs import solutions, worker

    deadline = time.monotonic() + worker.SLICE_SECONDS
    for puzzle in due:
        row = Puzzle.objects.filter(pk=puzzle.pk)
        try:
            one = solutions.study(
                worker.shared_prover(), puzzle.start(), tuple(puzzle.line()), nodes=MAX_NODES
            )
        except TooDeep:
            row.update(variations="")
        else:
            row.filter(plays=0).update(rating=one.rating)
            row.update(variations=one.variations, themes=" ".join(one.themes))
        if time.monotonic() >= deadline:
            break
    return True

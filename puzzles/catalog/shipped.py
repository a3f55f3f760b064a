"""The puzzles that come with the package."""

import csv
import hashlib
from collections.abc import Sequence
from pathlib import Path

from django.db import transaction

from games.engine import Move, Position
from games.search.prover.goal import Goal, Kind
from puzzles.catalog import csv_io, curation, daily, studies
from puzzles.explanations.themes import Theme
from puzzles.models import Ledger, Puzzle
from puzzles.proofs.types import ProvedPuzzle

PATH = Path(__file__).parents[1] / "shipped.csv"
# Apart, since the first file is in the format of an export.
VARIATIONS = PATH.with_name("shipped_variations.csv")


def read() -> list[ProvedPuzzle]:
    with VARIATIONS.open(newline="", encoding="utf-8") as file:
        variations = {row["id"]: row["variations"] for row in csv.DictReader(file)}
    with PATH.open(newline="", encoding="utf-8") as file:
        return [
            ProvedPuzzle(
                Position.from_text(row["position"]),
                Goal(Kind(row["kind"]), int(row["count"]), int(row["within"])),
                tuple(map(Move.from_text, row["solution"].split())),
                int(row["rating"]),
                tuple(map(Theme, row["themes"].split())),
                variations.get(row["id"]),
            )
            for row in csv.DictReader(file)
        ]


def write(found: Sequence[ProvedPuzzle]) -> None:
    with PATH.open("w", newline="", encoding="utf-8") as file:
        csv_io.write(map(curation.unsaved_puzzle, found), file)
    with VARIATIONS.open("w", newline="", encoding="utf-8") as file:
        rows = [("id", "variations"), *((one.id, one.variations) for one in found)]
        csv.writer(file, lineterminator="\n").writerows(rows)


def load() -> None:
    """Add the shipped puzzles that the database lacks, update the others, and plan the daily ones."""
    digest = hashlib.sha256(PATH.read_bytes() + VARIATIONS.read_bytes()).hexdigest()
    if Ledger.current().shipped_digest != digest:
        with transaction.atomic():
            found = read()
            studies.apply(found)
            curation.add_approved(found, source=Puzzle.Source.SHIPPED)
            Ledger.objects.update(shipped_digest=digest)
    daily.plan()

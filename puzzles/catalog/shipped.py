"""The puzzles that come with the package."""

import csv
import hashlib
from pathlib import Path

from django.db import transaction

from games.engine import Move, Position
from games.search.prover.goal import Goal, Kind
from puzzles.catalog import curation, daily
from puzzles.explanations.themes import Theme
from puzzles.models import Ledger, Puzzle
from puzzles.proofs.types import ProvedPuzzle

PATH = Path(__file__).parents[1] / "shipped.csv"


def read() -> list[ProvedPuzzle]:
    with PATH.open(newline="", encoding="utf-8") as file:
        return [
            ProvedPuzzle(
                Position.from_text(row["position"]),
                Goal(Kind(row["kind"]), int(row["count"]), int(row["within"])),
                tuple(map(Move.from_text, row["solution"].split())),
                int(row["rating"]),
                tuple(map(Theme, row["themes"].split())),
            )
            for row in csv.DictReader(file)
        ]


def load() -> None:
    """Add the shipped puzzles that the database lacks, and plan the daily ones."""
    digest = hashlib.sha256(PATH.read_bytes()).hexdigest()
    if Ledger.current().shipped_digest != digest:
        with transaction.atomic():
            curation.add_approved(read(), source=Puzzle.Source.SHIPPED)
            Ledger.objects.update(shipped_digest=digest)
    daily.plan()

import io
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.engine import Position
from games.search.prover.goal import Goal
from games.service.problems import Invalid
from puzzles.catalog import csv_io, importing, shipped
from puzzles.mining import selection
from puzzles.models import Puzzle
from puzzles.proofs.types import ProvedPuzzle


def _positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text) <= 10**9):
        raise ArgumentTypeError(f"give a whole number from 1, not {text!r}")
    return int(text)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _prove(wanted: Sequence[tuple[Position, Goal]]) -> list[ProvedPuzzle | str]:
    # The compiler is loaded only by the verbs that need it.
    from puzzles.proofs.solutions import prove_puzzles

    return prove_puzzles(tqdm(wanted, unit=" puzzles", disable=None))


class Command(BaseCommand):
    help = "Export, import, mine or verify puzzles."

    def add_arguments(self, parser: ArgumentParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        export = verbs.add_parser("export", help="write puzzles to stdout as CSV")
        export.add_argument("--status", choices=[*Puzzle.Status.values, "all"], default="approved")
        export.add_argument("--titles", action="store_true", help="add a title column")
        export.add_argument("--pick", type=_positive, metavar="N", help="only a varied choice of N")
        load = verbs.add_parser("import", help="prove and add the puzzles of a CSV file: all, or none")
        load.add_argument("file", help="with the columns position, kind, count and within; - for stdin")
        mine = verbs.add_parser("mine", help="find candidates in self-play; run it again to resume")
        mine.add_argument("--games", type=_positive, help="default: the rest of the last batch, or 100")
        mine.add_argument("--jobs", type=_positive, default=_cores(), help="default: one for each core")
        mine.add_argument(
            "--phase",
            choices=["all", "placing", "duel"],
            default="all",
            help="placing: only the last placements; duel: long wins from the endgame table",
        )
        verbs.add_parser("reship", help="work out the shipped files' ratings, themes and variations again")
        verbs.add_parser("verify", help="prove every puzzle again")

    def handle(self, *args: str, verb: str, **options: Any) -> None:
        getattr(self, f"_{verb}")(**options)

    def _export(self, status: str, titles: bool, pick: int | None, **options: Any) -> None:
        rows = Puzzle.objects.all() if status == "all" else Puzzle.objects.filter(status=status)
        puzzles = list(rows.order_by("pk"))
        if titles and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        csv_io.write(selection.varied(puzzles, pick) if pick else puzzles, self.stdout, with_titles=titles)

    def _import(self, file: str, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else open(file, "rb") as source:
                data = source.read(csv_io.MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"cannot read {file}: {error.strerror}") from None
        try:
            done = importing.import_csv(data, _prove)
        except importing.BadRows as bad:
            raise CommandError("\n".join([bad.detail, *bad.lines])) from None
        except Invalid as problem:
            raise CommandError(f"nothing was imported: {problem.detail}") from None
        self.stdout.write(str(done))
        for note in done.notes:
            self.stderr.write(note)

    def _mine(self, games: int | None, jobs: int, phase: str, **options: Any) -> None:
        from puzzles.mining import batches

        batch, added = batches.open_batch(games), 0
        with tqdm(total=batch.batch_games, initial=batch.batch_done, unit=" games") as bar:
            for new in batches.mine(batch, jobs, phase):
                added += new
                bar.set_postfix(candidates=added, refresh=False)
                bar.update()
        self.stdout.write(f"Added {added} candidates. Approve them at /admin/puzzles/puzzle/.")

    def _reship(self, **options: Any) -> None:
        from puzzles.mining import batches

        found = list(batches.study(tqdm(shipped.read(), unit=" puzzles", disable=None)))
        shipped.write(found)
        self.stdout.write(f"Wrote {len(found)} puzzles to {shipped.PATH} and {shipped.VARIATIONS.name}.")

    def _verify(self, **options: Any) -> None:
        from puzzles.mining import batches

        puzzles = list(Puzzle.objects.exclude(status=Puzzle.Status.REJECTED).order_by("pk"))
        if faults := list(batches.verify(tqdm(puzzles, unit=" puzzles", disable=None))):
            raise CommandError("\n".join([f"{len(faults)} of {len(puzzles)} puzzles failed", *faults]))
        self.stdout.write(f"Proved all {len(puzzles)} puzzles.")

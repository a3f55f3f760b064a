"""What solvers tell the curators about a puzzle."""

from django.db import transaction

from games.players.models import Player
from games.service.limits import Limit
from games.service.problems import Invalid
from games.text.refusals import puzzles as refusals
from puzzles.models import Puzzle, PuzzleReport
from puzzles.solving.results import lock_solver

REPORTS = Limit("reports", 20, 86400)


@transaction.atomic
def report(*, player: Player | None, asker: str, puzzle: Puzzle, reason: str, text: str = "") -> PuzzleReport:
    """The same report, while it is open, is queued once. Raises Invalid or RateLimited."""
    if reason == PuzzleReport.Reason.OTHER and not text:
        raise Invalid(refusals.REPORT_NEEDS_TEXT())
    REPORTS.spend(f"of puzzles by {asker}")
    if player:
        lock_solver(player)
    said = {"reporter": player, "reason": reason, "text": text, "status": PuzzleReport.Status.OPEN}
    return puzzle.reports.filter(**said).first() or puzzle.reports.create(**said)

"""This app's share of a player's data."""

from django.db.models import F

from games.players.models import Player
from puzzles.api.serializers import PuzzleReportSerializer, PuzzleResultSerializer, SolverSummarySerializer
from puzzles.models import Puzzle, Solver
from puzzles.solving.dashboard import summary_of


def export(player: Player) -> dict[str, object]:
    result = PuzzleResultSerializer().to_representation
    attempts = [
        {"puzzle": attempt.puzzle_id, "misses": attempt.misses, "hints": attempt.hints} | result(attempt)
        for attempt in player.puzzle_attempts.select_related("puzzle").order_by("at", "pk")
    ]
    streaks = [
        {"solved": streak.solved.split(), "over": streak.is_over} for streak in player.puzzle_runs.all()
    ]
    mailed = [
        {"puzzle": each.puzzle_id, "moves": each.played.split(), "over": each.is_over}
        for each in player.mailed_puzzles.order_by("pk")
    ]
    reports = [
        {"puzzle": each.puzzle_id} | dict(PuzzleReportSerializer(each).data)
        for each in player.puzzle_reports.order_by("pk")
    ]
    return {
        "puzzles": dict(SolverSummarySerializer(summary_of(player)).data)
        | {"attempts": attempts, "streaks": streaks, "mailed": mailed, "reports": reports}
    }


def erase(player: Player) -> None:
    """The puzzles keep their ratings, which say nothing of who tried them."""
    Solver.objects.filter(player=player).delete()
    for vote in (1, -1):
        voted = player.puzzle_attempts.filter(vote=vote).values("puzzle")
        Puzzle.objects.filter(pk__in=voted).update(votes=F("votes") - vote)
    player.puzzle_attempts.all().delete()
    player.puzzle_runs.all().delete()
    player.mailed_puzzles.all().delete()
    player.puzzle_reports.all().delete()

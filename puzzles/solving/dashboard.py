"""A player's strengths and weaknesses."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import Count, Q, Sum
from django.utils import timezone

from games.players.models import Player
from games.search.prover.goal import Kind
from puzzles.explanations.themes import Theme
from puzzles.models import Attempt


@dataclass
class Tally:
    """Of first attempts."""

    attempts: int = 0
    solved: int = 0
    to_retry: int = 0
    rating_sum: float = 0

    @property
    def performance(self) -> int | None:
        """The puzzles' mean rating, plus 400 for solving all and less 400 for solving none."""
        if not self.attempts:
            return None
        return round((self.rating_sum + 400 * (2 * self.solved - self.attempts)) / self.attempts)


@dataclass
class Dashboard:
    total: Tally = field(default_factory=Tally)
    themes: dict[Theme, Tally] = field(default_factory=lambda: defaultdict(Tally))
    kinds: dict[Kind, Tally] = field(default_factory=lambda: defaultdict(Tally))


def dashboard_of(player: Player, days: int) -> Dashboard:
    recent = player.puzzle_attempts.filter(at__gte=timezone.now() - timedelta(days=days))
    groups = recent.values_list("puzzle__themes", "puzzle__kind").annotate(
        attempts=Count("pk"),
        solved=Count("pk", filter=Q(result=Attempt.Result.SOLVED)),
        to_retry=Count("failed_at"),
        rating_sum=Sum("puzzle__rating"),
    )
    board = Dashboard()
    for themes, kind, attempts, solved, to_retry, rating_sum in groups:
        by_theme = (board.themes[Theme(name)] for name in themes.split())
        for tally in (board.total, board.kinds[Kind(kind)], *by_theme):
            tally.attempts += attempts
            tally.solved += solved
            tally.to_retry += to_retry
            tally.rating_sum += rating_sum
    return board

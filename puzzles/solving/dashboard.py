"""A player's strengths and weaknesses."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q, Sum
from django.utils import timezone

from games.players.models import Player
from games.search.prover.goal import Kind
from games.text import Sentence
from games.text import puzzles as text
from puzzles import selectors
from puzzles.catalog.days import today_for
from puzzles.explanations.themes import Theme
from puzzles.models import Attempt, Puzzle, Solver

DEFAULT_DAYS = 90
MAX_DAYS = 36500


@dataclass
class Tally:
    """First attempts at the puzzles of one theme or goal."""

    key: str
    name: Sentence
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


@dataclass(frozen=True)
class DailyStreak:
    days: int
    best: int
    solved_today: bool


@dataclass(frozen=True)
class SolverSummary:
    solver: Solver
    daily_streak: DailyStreak


@dataclass(frozen=True)
class Dashboard(SolverSummary):
    """The tallies are of the last `days`."""

    days: int
    total: Tally
    themes: list[Tally]
    kinds: list[Tally]


def summary_of(player: Player) -> SolverSummary:
    solver, today = selectors.solver_of(player), today_for(player)
    solved_today = solver.last_day is not None and solver.last_day >= today
    return SolverSummary(solver, DailyStreak(solver.days_on(today), solver.best_days, solved_today))


def dashboard_of(player: Player, days: int) -> Dashboard:
    recent = player.puzzle_attempts.filter(at__gte=timezone.now() - timedelta(days=days))
    groups = recent.values_list("puzzle__themes", "puzzle__kind").annotate(
        attempts=Count("pk"),
        solved=Count("pk", filter=Q(result=Attempt.Result.SOLVED)),
        to_retry=Count("failed_at", filter=Q(puzzle__status=Puzzle.Status.APPROVED)),
        rating_sum=Sum("puzzle__rating"),
    )
    total = Tally("all", text.ALL_GOALS())
    by_theme = {theme.value: Tally(theme.value, text.THEME_NAMES[theme]()) for theme in Theme}
    by_kind = {kind.value: Tally(kind.value, text.GOAL_NAMES[kind]()) for kind in Kind}
    for themes, kind, attempts, solved, to_retry, rating_sum in groups:
        for tally in (total, by_kind[kind], *(by_theme[theme] for theme in themes.split())):
            tally.attempts += attempts
            tally.solved += solved
            tally.to_retry += to_retry
            tally.rating_sum += rating_sum
    summary = summary_of(player)
    return Dashboard(
        summary.solver, summary.daily_streak, days, total, [*by_theme.values()], [*by_kind.values()]
    )

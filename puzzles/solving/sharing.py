"""A result to paste into a chat. It says how it went, and nothing of the moves."""

from django.conf import settings

from games.players.models import Player
from puzzles import selectors
from puzzles.catalog import days
from puzzles.models import Puzzle

_MOST_MARKS = 5


def share_text(puzzle: Puzzle, player: Player | None, *, misses: int, hints: int, is_solved: bool) -> str:
    """A signed-in player's own record counts; the other arguments are for visitors, who have none."""
    if attempt := selectors.attempt_of(player, puzzle):
        misses, hints, is_solved = attempt.misses, attempt.hints, attempt.is_own_work
    day = selectors.day_of(puzzle, player)
    marks = "🟥" * min(misses, _MOST_MARKS) + "💡" * min(hints, _MOST_MARKS)
    lines = [
        f"Triapon puzzle of {day}" if day else f"Triapon puzzle {puzzle.pk}",
        marks + ("🟩" * puzzle.within + " Solved" if is_solved else "⬛ Not solved"),
    ]
    today = days.today_for(player)
    if player and day == today and (streak := selectors.solver_of(player).days_on(today)) > 1:
        lines.append(f"🔥 {streak} days in a row")
    return "\n".join([*lines, settings.BASE_URL + puzzle.get_absolute_url()])

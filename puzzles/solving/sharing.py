"""A result to paste into a chat. It says how it went, and nothing of the moves."""

from django.conf import settings

from games.text import puzzles as text
from games.text.times import in_figures
from puzzles import selectors
from puzzles.catalog import days
from puzzles.models import Puzzle
from puzzles.solving.visitors import Reader

_MOST_MARKS = 5


def share_text(
    puzzle: Puzzle, player: Reader | None, *, misses: int = 0, hints: int = 0, is_solved: bool = False
) -> str:
    """The reader's own record counts; the other arguments are for those who have none."""
    if attempt := selectors.attempt_of(player, puzzle):
        misses, hints, is_solved = attempt.misses, attempt.hints, attempt.is_own_work
    day = selectors.day_of(puzzle, player)
    marks = "🟥" * min(misses, _MOST_MARKS) + "💡" * min(hints, _MOST_MARKS)
    lines = [
        text.SHARE_DAILY(date=in_figures(day)) if day else text.SHARE_OTHER(id=puzzle.pk),
        text.SHARE_SOLVED(marks=marks + "🟩" * puzzle.within)
        if is_solved
        else text.SHARE_NOT_SOLVED(marks=marks + "⬛"),
    ]
    today = days.today_for(player)
    if player and day == today and (in_a_row := selectors.solver_of(player).days_on(today)) > 1:
        lines.append(text.SHARE_DAYS(count=in_a_row))
    return "\n".join([*map(str, lines), settings.BASE_URL + puzzle.get_absolute_url()])

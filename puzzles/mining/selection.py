"""Picks a varied set out of many puzzles, as for the shipped one."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from games.search.prover.goal import Goal
from puzzles.models import Puzzle

_ONE_MOVER_SHARE = 0.4
# A theme is rare below this share of all the themes found.
_RARE_SHARE = 0.015


def varied(puzzles: Sequence[Puzzle], size: int) -> list[Puzzle]:
    """As many of each goal as of any other, but fewer one-movers, and those with rare themes first."""
    uses = Counter(theme for puzzle in puzzles for theme in puzzle.theme_list)
    rare = {theme for theme, count in uses.items() if count < _RARE_SHARE * uses.total()}
    by_goal: dict[Goal, list[Puzzle]] = defaultdict(list)
    for puzzle in sorted(puzzles, key=lambda puzzle: (rare.isdisjoint(puzzle.theme_list), puzzle.pk)):
        by_goal[puzzle.goal].append(puzzle)
    turns = [
        (place / (_ONE_MOVER_SHARE if goal.within == 1 else 1), puzzle.pk, puzzle)
        for goal, group in by_goal.items()
        for place, puzzle in enumerate(group)
    ]
    return sorted((puzzle for *_, puzzle in sorted(turns)[:size]), key=lambda puzzle: puzzle.pk)

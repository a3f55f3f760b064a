"""A tournament's cross-table."""

from collections.abc import Sequence
from typing import NamedTuple

from games.tournaments.models import Tournament
from games.tournaments.standings import Outcome, Row


class Meeting(NamedTuple):
    """`sign` says whether the player came ahead of the opponent, level or behind, and is None until then."""

    game_id: str
    sign: int | None


class RoundCell(NamedTuple):
    outcome: Outcome | None
    # Their numbers in the table.
    opponents: list[int]
    is_bye: bool


class CrossRow(NamedTuple):
    number: int
    row: Row
    # In all play all, by opponent. None stands on the diagonal.
    meetings: list[list[Meeting] | None]
    # In Swiss, by round.
    rounds: list[RoundCell]


def cross_rows(tournament: Tournament, rows: Sequence[Row], shown: Sequence[Row]) -> list[CrossRow]:
    numbers = {row.entry.pk: number for number, row in enumerate(rows, start=1)}
    if tournament.is_swiss:
        rounds = range(1, tournament.round + 1)
        return [
            CrossRow(numbers[row.entry.pk], row, [], [_round_cell(row, each, numbers) for each in rounds])
            for row in shown
        ]
    return [
        CrossRow(numbers[row.entry.pk], row, [_meetings(row, other) for other in rows], []) for row in shown
    ]


def _round_cell(row: Row, number: int, numbers: dict[int, int]) -> RoundCell:
    outcome = next((each for each in row.outcomes if each.round == number), None)
    opponents = sorted(numbers[entry_id] for entry_id in outcome.opponents) if outcome else []
    return RoundCell(outcome, opponents, number in row.entry.byes)


def _meetings(row: Row, other: Row) -> list[Meeting] | None:
    if other is row:
        return None
    found = []
    for outcome in row.outcomes:
        if other.entry.pk in outcome.table:
            own = outcome.rank
            theirs = outcome.ranks[outcome.table.index(other.entry.pk)] if own else 0
            found.append(Meeting(outcome.game_id, (own < theirs) - (own > theirs) if own else None))
    return found

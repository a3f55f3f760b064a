"""The standings as a spreadsheet."""

import csv
import io

from games.tournaments.models import Tournament
from games.tournaments.standings import standings

_COLUMNS = ("place", "player", "points", "games", "captures", "opponents_points", "byes", "status")


def standings_csv(tournament: Tournament) -> bytes:
    """With a byte order mark, without which Excel does not read UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for row in standings(tournament):
        entry, points, met = row.entry, round(row.points, 2), round(row.opponents_points, 2)
        # A spreadsheet would run a name that begins like a formula.
        name = f"'{entry.name}" if entry.name.startswith(("=", "+", "-", "@")) else entry.name
        writer.writerow(
            (
                row.place,
                name,
                f"{points:g}",
                row.games,
                row.captures,
                f"{met:g}",
                len(entry.byes),
                entry.status,
            )
        )
    return text.getvalue().encode("utf-8-sig")

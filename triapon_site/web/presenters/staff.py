"""Reports, games and the log, as the staff read them."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from games.play.models import Game
from games.players.models import Report, StaffAction
from games.text import Sentence, all_of, comma_list, staff
from games.text.seats import seat_with_colour
from triapon_site.web.forms.players import REASONS


def report_row(report: Report) -> dict[str, object]:
    return {"report": report, "reason": REASONS[report.reason]}


def game_row(game: Game) -> dict[str, object]:
    names = all_of(seat_with_colour(seat.name, seat.colour) for seat in game.seats.all())
    mover = next((seat.name for seat in game.seats.all() if seat.player_id == game.to_move_id), None)
    return {"game": game, "names": names, "mover": mover}


def _described(action: StaffAction) -> Sentence:
    """The details are gone once the player's account is deleted."""
    details = action.details
    return staff.LOGGED[action.kind](
        staff=action.staff.username if action.staff else "–",
        name=action.player.username if action.player else "–",
        game=action.game_id,
        until=datetime.fromisoformat(details["until"]) if "until" in details else "–",
        time=timedelta(seconds=details["seconds"]) if "seconds" in details else "–",
        values=comma_list([value or "–" for value in details.values()] or ["–"]),
    )


def log_entries(actions: Iterable[StaffAction]) -> list[tuple[StaffAction, Sentence]]:
    return [(action, _described(action)) for action in actions]

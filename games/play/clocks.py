"""The clock of the seat to move. While it runs the deadline is the truth; otherwise `Seat.time_left` is."""

from datetime import datetime, timedelta

from games.play import weekends
from games.play.models import Game, Seat
from games.play.table import Table
from games.service import heartbeat

MAX_CLOCK = timedelta(days=14)


def start(table: Table) -> None:
    """Run the mover's clock from now, or hold it while they are on vacation."""
    game, seat = table.game, table.mover
    game.to_move = None if seat.bot_level else seat.player
    game.turn_started_at = table.now
    away_until = game.to_move.away_until if game.to_move else None
    if away_until and away_until > table.now:
        game.paused_until = away_until
        return
    if game.weekend_pause:
        game.deadline = weekends.moment_after(table.now, seat.time_left, seat.zone)
    else:
        game.deadline = table.now + seat.time_left
    game.remind_at = table.now if game.to_move else None


def stop(table: Table) -> None:
    """Stop the mover's clock, keeping the time that was left. Time lost to an outage is not charged."""
    game = table.game
    if game.deadline and game.turn_started_at:
        down_since = heartbeat.outage_start(table.heart, table.now)
        moment = max(down_since, game.turn_started_at) if down_since else table.now
        table.mover.time_left = _left_at(moment, game.deadline, game, table.mover)
    _clear(game)


def stop_for_move(table: Table) -> None:
    """Stop the mover's clock, and set it for their next turn."""
    game, seat = table.game, table.mover
    if game.clock_kind == Game.Clock.PER_MOVE:
        _clear(game)
        seat.time_left = timedelta(seconds=game.clock_seconds)
        return
    stop(table)
    earned = min(seat.time_left + timedelta(seconds=game.clock_increment), timedelta(seconds=game.clock_max))
    # A gift may have put the clock above its maximum, and is not taken away.
    seat.time_left = max(seat.time_left, earned)


def restart(table: Table) -> None:
    """Take account of a vacation that has begun or ended, or of an outage."""
    stop(table)
    start(table)


def _clear(game: Game) -> None:
    game.deadline = game.paused_until = game.remind_at = game.bot_due_at = game.to_move = None


def _left_at(moment: datetime, deadline: datetime, game: Game, seat: Seat) -> timedelta:
    if game.weekend_pause:
        return weekends.time_between(moment, deadline, seat.zone)
    return max(deadline - moment, timedelta())

"""The clock of the seat to move. While it runs the deadline is the truth; otherwise `Seat.time_left` is."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from games.engine import Colour
from games.play.clocks import weekends
from games.play.game.locked_game import LockedGame
from games.play.models import Game, Move, Seat, Vacation
from games.service import heartbeat

MAX_CLOCK = timedelta(days=14)
MOST_TIME = 2 * MAX_CLOCK
TIME_TO_MOVE = timedelta(hours=1)


def start(locked: LockedGame) -> None:
    """Run the mover's clock from now, or hold it while they are on vacation."""
    game, seat = locked.game, locked.mover
    game.to_move = None if seat.bot_level else seat.player
    game.turn_started_at = locked.now
    away_until = game.away_until(game.to_move)
    if away_until and away_until > locked.now:
        game.paused_until = away_until
        return
    if game.weekend_pause:
        game.deadline = weekends.moment_after(locked.now, seat.time_left, seat.zone)
    else:
        game.deadline = locked.now + seat.time_left
    game.remind_at = locked.now if game.to_move else None


def stop(locked: LockedGame, vacations: Sequence[Vacation] | None = None) -> None:
    """Stop the mover's clock, keeping the time that was left. Outages and vacations are not charged.

    `vacations` are the mover's, if the caller has read them already.
    """
    game = locked.game
    if game.deadline and game.turn_started_at:
        down_since = heartbeat.outage_start(locked.heart, locked.now)
        moment = max(down_since, game.turn_started_at) if down_since else locked.now
        left = _clock_time(locked, moment, game.deadline) - _clock_time(locked, game.deadline, moment)
        locked.mover.time_left = max(left + _time_away(locked, moment, vacations), timedelta())
    _clear(game)


def stop_for_move(locked: LockedGame) -> timedelta | None:
    """Stop the mover's clock, and set it for their next turn. Returns what a Fischer clock gained."""
    game, seat = locked.game, locked.mover
    if game.clock_kind == Game.Clock.PER_MOVE:
        _clear(game)
        seat.time_left = timedelta(seconds=game.clock_seconds)
        return None
    stop(locked)
    # A gift may have put the clock above its maximum, and is not taken away.
    room = max(timedelta(seconds=game.clock_max) - seat.time_left, timedelta())
    increment = min(timedelta(seconds=game.clock_increment), room)
    seat.time_left += increment
    return increment


def stop_for_takeback(locked: LockedGame, asker: Seat, undone: Sequence[Move]) -> None:
    """Stop the mover's clock, and take back what the `undone` moves earned. Time spent stays spent."""
    game, mover = locked.game, locked.mover
    stop(locked)
    if game.clock_kind == Game.Clock.PER_MOVE:
        # Their turn is called off, and the next one is a new move.
        if mover is not asker:
            mover.time_left = max(mover.time_left, timedelta(seconds=game.clock_seconds))
        return
    for move in reversed(undone):
        seat = locked.seats[Colour.from_letter(move.letter)]
        increment = timedelta(seconds=game.clock_increment) if move.increment is None else move.increment
        # The increment may be spent by now, and a takeback must not run the clock out.
        least = min(seat.time_left, TIME_TO_MOVE, TIME_TO_MOVE if move.time_left is None else move.time_left)
        seat.time_left = max(seat.time_left - increment, least)


def add(locked: LockedGame, seat: Seat, time: timedelta) -> None:
    if seat is locked.mover:
        stop(locked)
    seat.time_left = min(seat.time_left + time, MOST_TIME)
    if seat is locked.mover:
        start(locked)


def restart(locked: LockedGame, vacations: Sequence[Vacation] | None = None) -> None:
    """Take account of a vacation that has begun or ended, or of an outage."""
    stop(locked, vacations)
    start(locked)


def catch_up(locked: LockedGame, vacations: Sequence[Vacation] | None = None) -> bool:
    """Restart the mover's clock if it has missed the start or end of a vacation, and say whether it had."""
    game, player = locked.game, locked.mover.player
    if not (game.to_move_id and player and game.allows_vacations):
        return False
    away_until = player.away_until if player.away_until and player.away_until > locked.now else None
    is_behind = game.paused_until != away_until or bool(
        game.deadline and _time_away(locked, locked.now, vacations)
    )
    if is_behind:
        restart(locked, vacations)
    return is_behind


def _clear(game: Game) -> None:
    game.deadline = game.paused_until = game.remind_at = game.bot_due_at = game.to_move = None


def _time_away(locked: LockedGame, until: datetime, vacations: Sequence[Vacation] | None) -> timedelta:
    """For how long the mover's clock has run on during vacations that no worker has settled yet."""
    player, since = locked.mover.player, locked.game.turn_started_at
    if not locked.game.allows_vacations:
        return timedelta()
    # Every start and end sets `allowance_at`, which spares nearly all moves the query.
    if not (player and since and (player.away_until or player.allowance_at > since)):
        return timedelta()
    if vacations is None:
        vacations = list(Vacation.objects.filter(player=player))
    spans = (_clock_time(locked, max(each.began_at, since), min(each.ends_at, until)) for each in vacations)
    return sum(spans, timedelta())


def _clock_time(locked: LockedGame, since: datetime, until: datetime) -> timedelta:
    """How much of this span counts on the mover's clock."""
    if until <= since:
        return timedelta()
    return (
        weekends.time_between(since, until, locked.mover.zone) if locked.game.weekend_pause else until - since
    )

"""Times players out, but only for time during which the site was known to work."""

from datetime import datetime

from django.utils import timezone

from games.engine import Cause
from games.play import clocks, leaving, vacations
from games.play.models import Game
from games.play.table import locked_table
from games.service import heartbeat, sweep


def give_time_back(since: datetime) -> None:
    """Restart each clock that ran in an outage, from what it showed when that began."""
    running = Game.objects.filter(
        deadline__gt=since, to_move__isnull=False, turn_started_at__lt=timezone.now()
    )
    sweep.for_each(running, "deadline", _restart_clock)


def _restart_clock(game_id: str) -> None:
    with locked_table(game_id) as table:
        if table.game.deadline and table.game.to_move_id:
            clocks.restart(table)


def time_out_overdue() -> None:
    heart = heartbeat.current()
    # Without a web process there is no heartbeat, and so no outage to tell from normal running.
    vouched = heart.alive_at if heart.web_at else timezone.now()
    if vouched is None:
        return
    overdue = Game.objects.filter(deadline__lte=vouched, to_move__isnull=False)
    sweep.for_each(overdue.filter(to_move__auto_vacation=True), "deadline", _spare)
    sweep.for_each(overdue, "deadline", lambda game_id: _time_out(game_id, vouched))


def _spare(game_id: str) -> None:
    if player_id := Game.objects.values_list("to_move", flat=True).get(pk=game_id):
        vacations.start_instead_of_timeout(player_id=player_id, game_id=game_id)


def _time_out(game_id: str, vouched: datetime) -> None:
    with locked_table(game_id) as table:
        # The player may have moved since the sweep looked, and then the move counts.
        if table.game.to_move_id and table.game.deadline and table.game.deadline <= vouched:
            leaving.leave(table, table.mover, Cause.TIMEOUT)

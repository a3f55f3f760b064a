"""Times players out, but only for time during which the site was known to work."""

import contextlib
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from games.engine import Cause
from games.notifications.inbound import imap
from games.play.clocks import holds, timekeeping, vacations
from games.play.game import leaving
from games.play.game.locked_game import LockedGame, lock_game
from games.play.models import Game
from games.service import heartbeat, sweep
from games.service.models import Heartbeat, LostTime
from games.service.problems import NotFound


def _running() -> QuerySet[Game]:
    return Game.objects.filter(deadline__isnull=False, to_move__isnull=False)


def give_time_back(since: datetime) -> None:
    """Restart each clock that ran in an outage, from what it showed when that began."""
    now = timezone.now()
    running = _running().filter(deadline__gt=since, turn_started_at__lt=now)
    # A game that is owed for an earlier outage is restarted from the beginning of that.
    LostTime.objects.update(noted_at=now)
    running = running.exclude(pk__in=LostTime.objects.values("pk"))
    failed = sweep.for_each(running, "deadline", lambda game_id: _restart_clock(game_id, since, now))
    owed = [LostTime(game_id=game_id, since=since, noted_at=now) for game_id in failed]
    LostTime.objects.bulk_create(owed, ignore_conflicts=True)


def repay_lost_time() -> None:
    """Give time back to the games that were out of reach when the others got theirs."""

    def repay(game_id: str) -> None:
        if owed := LostTime.objects.filter(pk=game_id).first():
            with contextlib.suppress(NotFound):
                _restart_clock(game_id, owed.since, owed.noted_at)
            owed.delete()

    sweep.for_each(LostTime.objects.all(), "since", repay)


def _restart_clock(game_id: str, since: datetime, until: datetime) -> None:
    with lock_game(game_id) as locked:
        game = locked.game
        if game.deadline and game.to_move_id and game.turn_started_at and game.turn_started_at < until:
            locked.heart = Heartbeat(alive_at=since, was_interrupted=True)
            timekeeping.restart(locked)


def make_amends() -> None:
    """Outages have gone unrecorded, so nobody is to lose without fair time from now on."""

    def top_up(game_id: str) -> None:
        with lock_game(game_id) as locked:
            if locked.game.deadline and locked.game.to_move_id:
                holds.ensure_time(locked, holds.MOST_TIME, remind=locked.game.deadline <= locked.now)

    sweep.for_each(_running().filter(deadline__lt=timezone.now() + holds.MOST_TIME), "deadline", top_up)


def after_restore(made_at: datetime) -> None:
    """Count the time from the backup until the site runs again as an outage."""
    imap.note_restore()
    give_time_back(heartbeat.note_outage(min(made_at, timezone.now())))


def time_out_overdue() -> None:
    heart = heartbeat.current()
    # Without a web process there is no heartbeat, and so no outage to tell from normal running.
    confirmed = heart.alive_at if heart.web_at else timezone.now()
    if confirmed is None:
        return
    overdue = _running().filter(deadline__lte=confirmed).exclude(pk__in=LostTime.objects.values("pk"))
    tried_vacation = set()

    def is_lost(locked: LockedGame) -> bool:
        # The player may have moved since the sweep looked, and then the move counts.
        game = locked.game
        is_due = bool(game.to_move_id and game.deadline and game.deadline <= confirmed)
        return is_due and not holds.put_off(locked)

    def spare(game_id: str) -> None:
        with lock_game(game_id) as locked:
            player_id = locked.game.to_move_id if is_lost(locked) else None
        if player_id:
            vacations.start_instead_of_timeout(player_id=player_id, game_id=game_id)
            tried_vacation.add(game_id)

    def time_out(game_id: str) -> None:
        with lock_game(game_id) as locked:
            player = locked.mover.player
            may_be_spared = player and player.auto_vacation and locked.game.allows_vacations
            if player and (game_id in tried_vacation or not may_be_spared) and is_lost(locked):
                leaving.leave(locked, locked.mover, Cause.TIMEOUT)

    sweep.for_each(overdue.filter(to_move__auto_vacation=True, allows_vacations=True), "deadline", spare)
    sweep.for_each(overdue, "deadline", time_out)


def settle_outages() -> None:
    heartbeat.confirm_uptime(give_time_back, make_amends)
    repay_lost_time()

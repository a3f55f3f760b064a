"""Warns a player that time is running out.

`Game.remind_at` is the moment from which warnings are still owed. Moving it on and writing the notice are
one transaction, so each warning is given once, however many sweeps run.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.notifications import outbox, times
from games.notifications.models import Notice, Preferences
from games.notifications.preferences import preferences_of
from games.play.clocks import weekends
from games.play.models import Game, Seat
from games.play.notices.catalogue import REMINDER
from games.players.models import Player
from games.service import heartbeat, sweep

BEFORE_QUIET = timedelta(minutes=30)


def post_due() -> None:
    now = timezone.now()
    # Deadlines are wrong until the time lost to an outage has been given back.
    if heartbeat.outage_start(heartbeat.current(), now):
        return
    sweep.for_each(Game.objects.filter(remind_at__lte=now), "remind_at", _consider)
    if Notice.objects.filter(is_new=True, kind=REMINDER).exists():
        outbox.wake()


def reconsider(player: Player) -> None:
    """The player's lead times, quiet hours or time zone have changed."""
    now = timezone.now()
    running = Game.objects.filter(to_move=player, deadline__isnull=False).exclude(remind_at__lte=now)
    running.update(remind_at=now)


def _consider(game_id: str) -> None:
    movers = Seat.objects.filter(game_id=game_id, player=F("game__to_move"))
    seat, now = movers.select_related("game", "player").first(), timezone.now()
    if seat is None or seat.player is None:
        Game.objects.filter(pk=game_id, to_move=None).update(remind_at=None)
        return
    game, owed_from = seat.game, seat.game.remind_at
    if owed_from is None or owed_from > now:
        return
    moments = warning_times(game, seat, preferences_of(seat.player))
    unchanged = Game.objects.filter(pk=game_id, remind_at=owed_from, ply=game.ply, deadline=game.deadline)
    with transaction.atomic():
        is_ours = unchanged.update(remind_at=next((moment for moment in moments if moment > now), None))
        # Several that were missed come to one.
        if is_ours and any(owed_from <= moment <= now for moment in moments):
            notice = Notice(player=seat.player, kind=REMINDER, topic=game_id, data={"ply": game.ply})
            outbox.post([notice], hurry=False)


def warning_times(game: Game, seat: Seat, preferences: Preferences) -> list[datetime]:
    """When to warn the player to move, in order."""
    start, deadline = game.turn_started_at, game.deadline
    if start is None or deadline is None or not preferences.reminders:
        return []
    had = seat.time_left
    whole = timedelta(seconds=game.clock_seconds) if game.clock_kind == Game.Clock.PER_MOVE else had
    leads = [lead for text in preferences.reminders if (lead := times.lead_time(text, whole)) < had]
    moments = [
        weekends.moment_after(start, had - lead, seat.zone) if game.weekend_pause else deadline - lead
        # On a clock shorter than every lead time, there is still one warning.
        for lead in sorted(leads or [had / 10], reverse=True)
    ]
    placed = [_clear_of_quiet_hours(moment, start, deadline, preferences) for moment in moments]
    # Of those that have no place outside quiet hours, only the last is worth waking for.
    return sorted({*filter(None, placed), placed[-1] or moments[-1]})


def _clear_of_quiet_hours(
    moment: datetime, start: datetime, deadline: datetime, preferences: Preferences
) -> datetime | None:
    """After them if that leaves at least half of the lead time; else before them, if the turn had begun."""
    quiet = times.quiet_span(preferences, moment)
    if quiet is None:
        return moment
    if deadline - quiet.end >= (deadline - moment) / 2:
        return quiet.end
    return max(quiet.start - BEFORE_QUIET, start) if start < quiet.start else None

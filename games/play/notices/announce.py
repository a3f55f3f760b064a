"""Turns what happened in a game into notices. It is part of every move, so it makes one insert."""

from collections.abc import Sequence

from django.conf import settings

from games.notifications import outbox
from games.notifications.models import Notice
from games.play.events import Event, EventType
from games.play.models import Game, Seat
from games.play.notices import invitations


def announce(game: Game, seats: Sequence[Seat], events: Sequence[Event]) -> None:
    """Write the notices for `events`, inside the transaction that has just saved `game`."""
    notices, hurry = [], False
    for event in events:
        kind, data = event.kind.value, dict(event.data)
        if event.kind is EventType.CHALLENGE and invitations.claim(event.to):
            kind = invitations.KIND.name
        if event.kind is EventType.TURN:
            clock = next(seat.time_left for seat in seats if seat.player_id == event.to.pk)
            data["clock"] = seconds = int(clock.total_seconds())
            # A turn mail waits anyway, and mostly for longer than the sweep takes to find it.
            hurry |= event.to.is_bot or turn_wait(seconds) + 1 < settings.SWEEP_SECONDS
        else:
            hurry |= event.kind is not EventType.PLAN_FIRED
        notices.append(Notice(player_id=event.to.pk, kind=kind, topic=game.pk, data=data))
    outbox.post(notices, hurry=hurry)


def turn_wait(clock_seconds: int, chosen: int | None = None) -> float:
    """The seconds that a turn mail waits, in case its player is at the board."""
    return min(float(settings.TURN_MAIL_DELAY_SECONDS if chosen is None else chosen), clock_seconds / 10)

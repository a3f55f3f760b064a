"""Knows when the site was down: the web beats, and the sweep confirms the time up to the last beat."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from enum import Enum

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from games.service.models import Heartbeat

logger = logging.getLogger(__name__)


class State(Enum):
    NO_WEB = "no web process has ever run"
    UNCONFIRMED = "the web has run, but nothing says since when"
    UP = "no time is owed"
    OUTAGE = "the time since `alive_at` is owed"


def state(heart: Heartbeat, now: datetime) -> State:
    if heart.alive_at is None:
        return State.UNCONFIRMED if heart.web_at else State.NO_WEB
    tolerance = timedelta(seconds=3 * settings.SWEEP_SECONDS + 2)
    return State.OUTAGE if heart.was_interrupted or now - heart.alive_at > tolerance else State.UP


def outage_start(heart: Heartbeat, until: datetime) -> datetime | None:
    """When an outage began whose time has not been given back yet."""
    return heart.alive_at if state(heart, until) is State.OUTAGE else None


def _pulse_seconds() -> float:
    return min(5.0, float(settings.SWEEP_SECONDS) / 2)


def current() -> Heartbeat:
    return Heartbeat.objects.get_or_create(pk=1)[0]


def _locked() -> Heartbeat:
    return Heartbeat.objects.select_for_update().get_or_create(pk=1)[0]


@transaction.atomic
def beat() -> None:
    """Note that a web process is serving."""
    heart, now = _locked(), timezone.now()
    if heart.web_at is None:
        heart.alive_at, heart.was_interrupted = now, False
    elif now - heart.web_at > timedelta(seconds=3 * _pulse_seconds() + 3):
        heart.was_interrupted = True
    heart.web_at = now
    heart.save(update_fields=["web_at", "alive_at", "was_interrupted"])


def keep_beating(can_serve: Callable[[], object] = lambda: True) -> None:
    """Beat for as long as this process lives, whether or not anybody visits.

    There is no beat while `can_serve` blocks, raises or returns False.
    """

    def pulse() -> None:
        while True:
            try:
                if can_serve() is not False:
                    beat()
            except Exception as error:
                logger.warning("The heartbeat could not be written: %s", error)
                connection.close()
            time.sleep(_pulse_seconds())

    threading.Thread(target=pulse, name="heartbeat", daemon=True).start()


def confirm_uptime(
    give_back: Callable[[datetime], None], make_amends: Callable[[], None] = lambda: None
) -> None:
    """Move `alive_at` up to the web's last beat.

    First `give_back` is called with the start of any outage, or `make_amends` if outages went unrecorded.
    """
    heart = current()
    if heart.web_at is None:
        return
    # Another sweep may have got further meanwhile, and then this one writes nothing.
    unchanged = Heartbeat.objects.filter(alive_at=heart.alive_at)
    if heart.alive_at is None:
        logger.warning("The site's uptime is unknown: giving time to those who are short of it")
        make_amends()
    elif since := outage_start(heart, heart.web_at):
        logger.warning("The site was down from %s: giving the time back", since)
        give_back(since)
    else:
        unchanged.filter(was_interrupted=False).update(alive_at=heart.web_at)
        return
    # Giving time back to many games takes a while, which must not look like another outage.
    unchanged.update(was_interrupted=False, alive_at=current().web_at)


@transaction.atomic
def note_outage(since: datetime) -> datetime:
    """The site has been down from `since` at the latest. Returns the start of the whole outage."""
    heart = _locked()
    heart.alive_at = heart.web_at = start = min(heart.alive_at or since, since)
    heart.was_interrupted = True
    heart.save(update_fields=["web_at", "alive_at", "was_interrupted"])
    return start


def note_sweep() -> None:
    Heartbeat.objects.update(swept_at=timezone.now())

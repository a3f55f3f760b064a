"""Knows when the site was down: the web beats, and the sweep vouches for the time up to the last beat."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import Error, connection, transaction
from django.utils import timezone

from games.service.models import Heartbeat

logger = logging.getLogger(__name__)


def _pulse_seconds() -> float:
    return min(5.0, float(settings.SWEEP_SECONDS) / 2)


def current() -> Heartbeat:
    return Heartbeat.objects.get_or_create(pk=1)[0]


@transaction.atomic
def beat() -> None:
    """Note that a web process is serving."""
    heart = Heartbeat.objects.select_for_update().get_or_create(pk=1)[0]
    now = timezone.now()
    if heart.web_at and now - heart.web_at > timedelta(seconds=3 * _pulse_seconds() + 3):
        heart.was_interrupted = True
    heart.web_at = now
    heart.save(update_fields=["web_at", "was_interrupted"])


def keep_beating() -> None:
    """Beat for as long as this process lives, whether or not anybody visits."""

    def pulse() -> None:
        while True:
            try:
                beat()
            except Error as error:
                logger.warning("The heartbeat could not be written: %s", error)
                connection.close()
            time.sleep(_pulse_seconds())

    threading.Thread(target=pulse, name="heartbeat", daemon=True).start()


def outage_start(heart: Heartbeat, until: datetime) -> datetime | None:
    """When an outage began whose time has not been given back yet."""
    tolerance = timedelta(seconds=3 * settings.SWEEP_SECONDS + 2)
    if heart.alive_at and (heart.was_interrupted or until - heart.alive_at > tolerance):
        return heart.alive_at
    return None


def vouch(give_back: Callable[[datetime], None]) -> None:
    """Move `alive_at` up to the web's last beat, after calling `give_back` with the start of any outage."""
    heart = current()
    if heart.web_at is None:
        return
    if since := outage_start(heart, heart.web_at):
        logger.warning("The site was down from %s: giving the time back", since)
        give_back(since)
        # Giving time back to many games takes a while, which must not look like another outage.
        Heartbeat.objects.update(was_interrupted=False, alive_at=current().web_at)
    else:
        Heartbeat.objects.filter(was_interrupted=False).update(alive_at=heart.web_at)


def note_sweep() -> None:
    Heartbeat.objects.update(swept_at=timezone.now())

"""Whether the site is running, so that no restore pulls the tables from under it."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import Error
from django.utils import timezone

from games.service.models import Heartbeat

# The web beats at least every five seconds.
_BEAT_SECONDS = 6


def _lock_file() -> int:
    return os.open(settings.DATA_DIR / "running.lock", os.O_RDONLY | os.O_CREAT, 0o600)


def announce() -> None:
    """For as long as this process or a child of it lives. Waits for a restore to end."""
    # A full disk must not keep a site on PostgreSQL from starting.
    with suppress(OSError):
        fcntl.flock(_lock_file(), fcntl.LOCK_SH)


def _last_beat() -> datetime | None:
    try:
        return Heartbeat.objects.values_list("web_at", flat=True).first()
    except Error:
        return None


def is_beating() -> bool:
    """It finds a web process with another data folder, or under another server."""
    first = _last_beat()
    end = time.monotonic() + _BEAT_SECONDS
    while first and (timezone.now() - first).total_seconds() < _BEAT_SECONDS and time.monotonic() < end:
        time.sleep(0.2)
        if _last_beat() != first:
            return True
    return False


@contextmanager
def site_stopped() -> Iterator[None]:
    """Keeps it from starting meanwhile. Raises ImproperlyConfigured if it runs."""
    refusal = ImproperlyConfigured("the site is running: stop its web, workers and scheduler first")
    lock = _lock_file()
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise refusal from None
        if is_beating():
            raise refusal
        yield
    finally:
        os.close(lock)

"""Runs the checks in a thread of each long-lived process, so that whichever survives reports the rest."""

import logging
import os
import threading
import time
from datetime import timedelta
from functools import cache

from django.conf import settings
from django.db import connection

from triapon_site.operations.monitoring import checks, marks
from triapon_site.operations.monitoring.alerts import Alerter

logger = logging.getLogger("triapon.watch")

_STALE = timedelta(days=1)


class Watcher:
    def __init__(self) -> None:
        self.alerter = Alerter()
        self._failed_before: set[str] = set()
        self._said: set[str] = set()

    def look(self) -> None:
        findings = checks.run()
        failed = {finding.name: finding.detail for finding in findings if not finding.is_well}
        well = {finding.name for finding in findings if finding.is_well}
        # Failing once may be a restart, or a slow moment.
        troubles = {name: detail for name, detail in failed.items() if name in self._failed_before}
        self._failed_before = set(failed)
        self._say(troubles, well)
        self.alerter.update(troubles, well)
        for name, seconds in (marks.ages("said.") | marks.ages("died.")).items():
            if seconds > _STALE.total_seconds():
                marks.remove(name)

    def _say(self, troubles: dict[str, str], well: set[str]) -> None:
        """The processes of one command share a terminal, and the first to see a change says it."""
        for name, detail in troubles.items():
            if marks.put(f"said.{marks.COMMAND}.{name}") and name not in self._said:
                logger.error("The site is unwell. %s: %s", name, detail)
            self._said.add(name)
        for name in well:
            if marks.remove(f"said.{marks.COMMAND}.{name}"):
                logger.warning("Well again: %s", name)
            self._said.discard(name)


def _keep_watching() -> None:
    watcher = Watcher()
    # Before the first look too, since the database may be gone by then.
    watcher.alerter.learn_admins()
    connection.close()
    # The other processes are starting too, and the first sweeps have a backlog.
    time.sleep(min(3 * settings.SWEEP_SECONDS, 60) + 8)
    while True:
        try:
            watcher.look()
        except Exception:
            logger.exception("The site could not be checked")
        connection.close()
        time.sleep(min(max(settings.SWEEP_SECONDS, 2), 30))


@cache
def _start_in(process: int) -> None:
    threading.Thread(target=_keep_watching, name="watch", daemon=True).start()


def start() -> None:
    """Watch for as long as this process lives. Call it after forking; a second call does nothing."""
    _start_in(os.getpid())

"""Finds processes that live but do no work, such as a worker that has not found its way back to Redis."""

import time
from collections.abc import Collection

from django.conf import settings

from triapon_site.operations.monitoring import marks

# By the name of a check: how the names begin of the processes whose work it judges.
_SUSPECTS = {"scheduler": ("scheduler", "default worker"), "bots": ("bots worker",), "web": ("web ",)}
# While one of these fails, the others fail with it, and no restart helps.
_EXCUSES = {"database", "broker", "disk"}
LEAST_PATIENCE_SECONDS = 60.0
MOST_PATIENCE_SECONDS = 3600.0
# The watchers renew a trouble's mark at least twice as often.
_FRESH_SECONDS = 90


class Deafness:
    """Reads only the watchers' marks, so that a supervisor never waits for the database."""

    def __init__(self) -> None:
        # By check: when its suspects are restarted, and how long that was waited for.
        self._due: dict[str, tuple[float, float]] = {}

    def find(self, children: Collection[str]) -> dict[str, str]:
        """The children to restart now, each with its check. One that stays deaf is given ever more time."""
        prefix, now = f"said.{marks.COMMAND}.", time.monotonic()
        failing = {
            name.removeprefix(prefix) for name, age in marks.ages(prefix).items() if age < _FRESH_SECONDS
        }
        checks = set() if failing & _EXCUSES else failing & _SUSPECTS.keys()
        patience = max(LEAST_PATIENCE_SECONDS, 3 * settings.SWEEP_SECONDS)
        self._due = {check: self._due.get(check, (now + patience, patience)) for check in checks}
        deaf: dict[str, str] = {}
        for check, (due_at, waited) in self._due.items():
            if now >= due_at:
                longer = max(min(2 * waited, MOST_PATIENCE_SECONDS), patience)
                self._due[check] = (now + longer, longer)
                deaf |= {name: check for name in children if name.startswith(_SUSPECTS[check])}
        return deaf

"""The one list of checks behind `doctor`, `/readyz`, the metrics and the alerts.

They judge by outcomes, are cheap, and write nothing to the database. Each returns what it found, or
raises Trouble with what to do.
"""

import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.db import Error, connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Max, Min
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from redis import RedisError

from games.notifications.delivery.trouble import sending_trouble
from games.notifications.delivery.upkeep import oldest_unsent_age
from games.notifications.inbound import imap
from games.play.clocks import holds
from games.play.models import Game
from games.service import queueing
from games.service.models import Heartbeat
from triapon_site.operations.monitoring import marks

LEAST_FREE_BYTES, LEAST_FREE_SHARE = 100 * 2**20, 0.05
MOST_DEATHS = 2
LONGEST_COMPILING = timedelta(minutes=15)
OLDEST_BACKUP = timedelta(hours=26)
_CAUSES = {"mailbox": "the mailbox cannot be read", "sending": "mail cannot be sent"}


class Trouble(Exception):
    pass


@dataclass(frozen=True)
class Finding:
    name: str
    is_well: bool
    detail: str


def sweeps(count: int, and_seconds: float) -> timedelta:
    """The seconds allow for the work itself, which a quicker sweep does not speed up."""
    return timedelta(seconds=count * settings.SWEEP_SECONDS + and_seconds)


def age(moment: datetime | None) -> timedelta:
    return max(timezone.now() - moment, timedelta()) if moment else timedelta()


def _in_words(span: timedelta) -> str:
    seconds = int(span.total_seconds())
    for unit, size in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds // size} {unit}"
    return f"{seconds} s"


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def heart() -> Heartbeat:
    return Heartbeat.objects.first() or Heartbeat()


def longest_overdue() -> timedelta:
    return age(holds.overdue(timezone.now()).aggregate(at=Min("deadline"))["at"])


def longest_bot_wait() -> timedelta:
    return age(Game.objects.filter(bot_due_at__isnull=False).aggregate(at=Min("turn_started_at"))["at"])


def since_compiling() -> timedelta:
    """How long ago a process on this machine was last compiling the search."""
    seconds = marks.ages(marks.COMPILING).get(marks.COMPILING)
    return timedelta.max if seconds is None else timedelta(seconds=seconds)


def free_bytes() -> int:
    space = os.statvfs(settings.DATA_DIR)
    return space.f_bavail * space.f_frsize


def _database() -> str:
    try:
        Heartbeat.objects.exists()
    except Error as error:
        raise Trouble(f"no answer (see DATABASE_URL): {_first_line(error)}") from None
    return connection.display_name


def _disk() -> str:
    folders = {Path(settings.DATA_DIR)}
    if connection.vendor == "sqlite":
        folders.add(Path(connection.settings_dict["NAME"]).parent)
    for folder in folders:
        space = os.statvfs(folder)
        free, size = space.f_bavail * space.f_frsize, space.f_blocks * space.f_frsize
        if free < min(LEAST_FREE_BYTES, LEAST_FREE_SHARE * size):
            raise Trouble(f"{folder} is full, with {_size(free)} left: make room")
        if space.f_files and not space.f_favail:
            raise Trouble(f"{folder} has no inode left: remove files")
        if not os.access(folder, os.W_OK):
            raise Trouble(f"cannot write to {folder}")
    return f"{_size(free_bytes())} free"


def _size(count: int) -> str:
    return filesizeformat(count).replace("\N{NO-BREAK SPACE}", " ")


def _broker() -> str:
    lengths = queueing.lengths()
    if lengths is None:
        where = "REDIS_URL" if settings.REDIS_URL else "the data folder"
        raise Trouble(f"no answer (see {where}); moves are accepted, but bots and mail wait")
    return f"{'Redis' if settings.REDIS_URL else 'embedded'}, {sum(lengths.values())} tasks waiting"


def _cache() -> str:
    try:
        # A Redis that is out of memory, or a replica, still answers reads.
        cache.set("check", 1, 60)
    except (RedisError, OSError) as error:
        raise Trouble(f"rate limits are off (see REDIS_URL): {_first_line(error)}") from None
    return "Redis" if settings.REDIS_URL else "in memory"


def dying_children(window: timedelta) -> dict[str, int]:
    counts = Counter(marks.deaths(window.total_seconds()))
    return {name: count for name, count in sorted(counts.items()) if count > MOST_DEATHS}


def _processes() -> str:
    window = sweeps(10, 30)
    if dying := [f"{name} died {count} times" for name, count in dying_children(window).items()]:
        raise Trouble(f"{', '.join(dying)} in {_in_words(window)}: the log says why")
    return "none keeps dying"


def _recent(moment: datetime | None, what: str, advice: str) -> str:
    if moment is None:
        raise Trouble(f"no {what} yet: {advice} Clocks stand still")
    if age(moment) > sweeps(3, 10):
        raise Trouble(f"no {what} for {_in_words(age(moment))}: {advice} Clocks stand still")
    return "running"


def _scheduler() -> str:
    return _recent(heart().swept_at, "sweep", "are `triapon scheduler` and `triapon worker default` running?")


def _web() -> str:
    return _recent(heart().web_at, "heartbeat", "is `triapon web` running, and can it write to the database?")


def _deadlines() -> str:
    if (late := longest_overdue()) > sweeps(4, 15):
        raise Trouble(
            f"a clock ran out {_in_words(late)} ago and nobody was timed out: see the default worker's log"
        )
    return "none overdue"


def _outbox() -> str:
    if (late := oldest_unsent_age()) > min(sweeps(30, 30), max(timedelta(minutes=15), sweeps(3, 30))):
        raise Trouble(
            f"a notice has been due for {_in_words(late)}: see EMAIL_URL and the default worker's log"
        )
    return "up to date"


def _bots() -> str:
    wait, limit = longest_bot_wait(), sweeps(10, 30)
    if wait <= limit:
        return "none waits long"
    # The excuse ends, or a worker that dies whenever it has compiled would never be noticed.
    if since_compiling() <= limit and wait <= limit + LONGEST_COMPILING:
        return "waiting for the search to be compiled"
    raise Trouble(
        f"a bot has waited {_in_words(wait)}: `triapon worker bots` is not running, or more are needed"
    )


def _sending() -> str:
    trouble = sending_trouble()
    if trouble and age(trouble.since) > sweeps(4, 15):
        held = f"{trouble.mails} mails held for up to {_in_words(age(trouble.since))}"
        raise Trouble(f"{held} (see EMAIL_URL): {trouble.reason}")
    return "no mail is held long"


def _replies() -> str:
    if (unread := age(imap.unread_since())) > sweeps(4, 15):
        raise Trouble(f"the mailbox has been out of reach for {_in_words(unread)}: see TRIAPON_IMAP_URL")
    return "read" if settings.IMAP_URL else "no mailbox to poll"


def _held_timeouts() -> str:
    held = [
        f"{hold.held} held for up to {_in_words(age(hold.since))}, because {_CAUSES[hold.cause]}"
        for hold in holds.status()
        if hold.held and age(hold.since) > sweeps(4, 15)
    ]
    if held:
        raise Trouble(f"{'; '.join(held)}. After a day those players lose on time")
    return "none"


def _forced_timeouts() -> str:
    forced = [hold for hold in holds.status() if hold.given_up]
    found = "; ".join(
        f"gave up waiting after a day: {hold.given_up} lost on time while {_CAUSES[hold.cause]}"
        for hold in forced
    )
    # Nothing can mend it, so it is a trouble only while more may follow, or until the admins have heard.
    if any(hold.held or age(hold.given_up_at) <= sweeps(10, 30) for hold in forced):
        raise Trouble(found)
    return found or "none in the last day"


def _backup() -> str:
    last = heart().backed_up_at
    found = f"the last is {_in_words(age(last))} old" if last else "none yet"
    if not settings.KEPT_BACKUPS:
        return f"{found}; TRIAPON_DAILY_BACKUPS is off"
    if last:
        is_late = age(last) > OLDEST_BACKUP
    else:
        installed_at = MigrationRecorder.Migration.objects.aggregate(at=Max("applied"))["at"]
        is_late = age(installed_at) > sweeps(10, 30)
    if is_late:
        raise Trouble(f"{found}, though daily backups are on: see the default worker's log")
    return found


_WITHOUT_DATABASE: dict[str, Callable[[], str]] = {
    "disk": _disk,
    "broker": _broker,
    "cache": _cache,
    "processes": _processes,
}
_WITH_DATABASE: dict[str, Callable[[], str]] = {
    "scheduler": _scheduler,
    "web": _web,
    "deadlines": _deadlines,
    "outbox": _outbox,
    "bots": _bots,
    "sending": _sending,
    "replies": _replies,
    "held timeouts": _held_timeouts,
    "forced timeouts": _forced_timeouts,
    "backup": _backup,
}


def judge(name: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(name, True, check())
    except Trouble as trouble:
        return Finding(name, False, str(trouble))
    except Exception as error:
        # One check that breaks must neither pass nor hide the others.
        return Finding(name, False, f"cannot be checked: {type(error).__name__}: {_first_line(error)}")


def run(database: Callable[[], str] = _database) -> list[Finding]:
    """While the database is unwell, the checks that need it are left out."""
    first = judge("database", database)
    rest = _WITHOUT_DATABASE | (_WITH_DATABASE if first.is_well else {})
    return [first, *(judge(name, check) for name, check in rest.items())]

"""All the games of a search, a batch in memory at a time."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from threading import BoundedSemaphore

from django.db import connection, transaction
from django.utils import timezone

from games.play.archive.search import FINISHED, GameSearch
from games.play.models import Game
from games.service.api.paging import page_of
from games.service.limits import Limit
from games.service.problems import RateLimited
from games.text.refusals import limits

BATCH = 100
LONG_EXPORTS = Limit("long exports", 60, 3600)
# Each holds one of a web process's threads, which moves need too.
_long_exports = BoundedSemaphore(3)
_RETRY_SECONDS = 10

_OLDEST_WRITER = """
    SELECT max(clock_timestamp() - xact_start) FROM pg_stat_activity JOIN pg_locks USING (pid)
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'
    AND relation = 'play_game'::regclass AND mode IN ('RowShareLock', 'RowExclusiveLock')
"""


def settled_until(search: GameSearch) -> datetime:
    """A moment up to which no game is still to appear, so that the next export can begin there.

    A game's end is timed before its commit, and PostgreSQL may commit a later end first.
    """
    until = timezone.now()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(_OLDEST_WRITER)
            until -= cursor.fetchone()[0] or timedelta()
    else:
        # SQLite has one writer at a time, for whom a transaction waits.
        with transaction.atomic():
            pass
    return max(until, search.finished_after or until)


def stream(search: GameSearch, until: datetime, asker: str, show: Callable[[Game], bytes]) -> Iterator[bytes]:
    """Finished games as they finished, or those of another status as they were made.

    Raises RateLimited, at once.
    """
    pieces = _pieces(search, until, asker, show)
    # Started, it has taken its turn, and gives that back whenever it is closed.
    next(pieces)
    return pieces


def _pieces(
    search: GameSearch, until: datetime, asker: str, show: Callable[[Game], bytes]
) -> Iterator[bytes]:
    if search.my_turn or set(search.statuses) - {FINISHED}:
        games, order = search.games(), ("created_at", "id")
    else:
        games = replace(search, statuses=[FINISHED]).games().filter(ended_at__lte=until)
        order = ("ended_at", "id")
    batch, cursor = page_of(games, order, limit=BATCH)
    if is_long := cursor is not None:
        LONG_EXPORTS.spend(asker)
        if not _long_exports.acquire(blocking=False):
            raise RateLimited(limits.reached(LONG_EXPORTS.what, _RETRY_SECONDS), retry_after=_RETRY_SECONDS)
    try:
        yield b""
        yield from map(show, batch)
        while cursor:
            batch, cursor = page_of(games, order, cursor=cursor, limit=BATCH)
            yield from map(show, batch)
    finally:
        if is_long:
            _long_exports.release()

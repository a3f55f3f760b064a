"""Which search a worker does next: players in turn, and cheap searches first.

A broker is first in, first out. So a message only says that there is work, and the database says which.
A player has a line for each kind of search. A line is due an allowance after it was last served, or began
to wait. The allowance grows with the cost, so cheap searches overtake dear ones, but not for ever.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Max, Min, Q, QuerySet
from django.utils import timezone

from games.play.models import Search
from games.service.locks import one_at_a_time

# In multiples of a search's cost. A lease that ends too soon only has the search done twice.
ALLOWANCE = 30
LEASE = 5
LEAST_LEASE = timedelta(seconds=2)
REMEMBERED = timedelta(days=1)


@dataclass(frozen=True)
class Kind:
    cost: timedelta
    run: Callable[[str], None]


# A row has `kind`, `key` (what `Kind.run` is given), `asker` (a player's id) and `since`.
Waiting = QuerySet[Any]


class _Line(NamedTuple):
    rows: Waiting
    kind: str
    asker: int | None
    since: datetime


def serve_next(queue: str, waiting: Sequence[Waiting], kinds: dict[str, Kind]) -> None:
    """Do one search, if any waits that no other worker has."""
    with one_at_a_time(f"next search of {queue}"):
        search = _take(waiting, kinds)
    if search is None:
        return
    # One that fails keeps its lease, and so holds up no other.
    kinds[search.kind].run(search.key)
    now = timezone.now()
    superseded = Q(kind=search.kind, player=search.player_id, until__lte=now) | Q(until__lt=now - REMEMBERED)
    with one_at_a_time(f"next search of {queue}"):
        Search.objects.filter(superseded, kind__in=kinds).exclude(pk=search.pk).delete()
        Search.objects.filter(pk=search.pk).update(until=now)


def _take(waiting: Sequence[Waiting], kinds: dict[str, Kind]) -> Search | None:
    now, searches = timezone.now(), Search.objects.filter(kind__in=kinds)
    free = [rows.exclude(key__in=searches.filter(until__gt=now).values("key")) for rows in waiting]
    lines = [
        _Line(rows, *line)
        for rows in free
        for line in rows.order_by().values_list("kind", "asker").annotate(first=Min("since"))
    ]
    if not lines:
        return None
    recent = searches.filter(until__gte=min(line.since for line in lines))
    served = {(kind, pk): at for kind, pk, at in recent.values_list("kind", "player").annotate(Max("until"))}

    def due(line: _Line) -> datetime:
        _, kind, asker, first = line
        return max(first, served.get((kind, asker), first)) + ALLOWANCE * kinds[kind].cost

    for rows, kind, asker, _ in sorted(lines, key=due):
        oldest = rows.filter(kind=kind, asker=asker).order_by("since", "key").values_list("key", flat=True)
        if key := oldest.first():
            until = now + LEAST_LEASE + LEASE * kinds[kind].cost
            return Search.objects.create(kind=kind, player_id=asker, key=key, until=until)
    return None

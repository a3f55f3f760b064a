"""The deliveries that are due, read a few at a time."""

import time
from collections import deque
from collections.abc import Collection

from django.db.models import QuerySet
from django.utils import timezone

from games.notifications.delivery import loading
from games.notifications.delivery.loading import Wishes
from games.notifications.models import Channel, Delivery

# What was read longer ago is read again, so that a slow server never makes a mail out of date.
FRESH_SECONDS = 1.0


def with_players(deliveries: QuerySet[Delivery]) -> QuerySet[Delivery]:
    return deliveries.select_related("notice__player", "endpoint")


class Backlog:
    """Of one channel. It holds one delivery of a player at most, as a try can change what the next finds."""

    def __init__(self, channel: Channel) -> None:
        self._channel, self._fresh_until = channel, 0.0
        self._waiting: deque[tuple[Delivery, Wishes]] = deque()

    def look_again(self) -> None:
        """Do not rely on having found nothing more."""
        if not self._waiting:
            self._fresh_until = 0.0

    def take(self, busy_players: Collection[int], locked: Collection[int]) -> tuple[Delivery, Wishes] | None:
        if time.monotonic() >= self._fresh_until:
            self._read(busy_players, locked)
        if not self._waiting:
            return None
        first = self._waiting.popleft()
        self.look_again()
        return first

    def _read(self, busy_players: Collection[int], locked: Collection[int]) -> None:
        # Most looks find nothing, so the wide query comes second.
        due = Delivery.objects.filter(channel=self._channel, due_at__lte=timezone.now())
        free = due.exclude(notice__player__in=busy_players).exclude(pk__in=locked).order_by("due_at", "pk")
        firsts: dict[int, int] = {}
        for player_id, pk in free.values_list("notice__player", "pk")[: loading.BATCH]:
            firsts.setdefault(player_id, pk)
        found = with_players(due).in_bulk(firsts.values()) if firsts else {}
        deliveries = [found[pk] for pk in firsts.values() if pk in found]
        self._waiting = deque(
            zip(deliveries, loading.load([each.notice for each in deliveries]), strict=True)
        )
        self._fresh_until = time.monotonic() + FRESH_SECONDS

"""What is needed to judge and word notices, read for many at once: a query costs more than its rows."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.notifications import kinds
from games.notifications.models import Mute, Notice, Preferences

BATCH = 25


class Wishes(NamedTuple):
    preferences: Preferences
    is_muted: bool


def load(notices: Sequence[Notice]) -> list[Wishes]:
    """Those of each notice's player. The kinds also read what they will need, so use the notices soon."""
    if not notices:
        return []
    by_loader = defaultdict(list)
    for notice in notices:
        if (kind := kinds.find(notice.kind)) and kind.preload:
            by_loader[kind.preload].append(notice)
    for preload, own in by_loader.items():
        preload(own)
    players = {notice.player_id for notice in notices}
    stored = Preferences.objects.in_bulk(players)
    mutes = Mute.objects.filter(player__in=players, topic__in={notice.topic for notice in notices})
    muted, found = set(mutes.values_list("player", "topic")), []
    for notice in notices:
        preferences = stored.get(notice.player_id) or Preferences()
        preferences.player = notice.player
        found.append(Wishes(preferences, (notice.player_id, notice.topic) in muted))
    return found

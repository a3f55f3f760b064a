"""The notices that a player sees on the site."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from games.notifications import kinds
from games.notifications.models import Notice
from games.players.models import Player

ORDER = ["-id"]


@dataclass(frozen=True)
class Entry:
    id: int
    kind: str
    title: str
    text: str
    path: str
    created_at: datetime
    is_read: bool


def render(notices: Iterable[Notice]) -> list[Entry]:
    return [Entry(n.pk, n.kind, n.title, n.text, n.path, n.created_at, n.is_read) for n in notices]


def entries(player: Player) -> QuerySet[Notice]:
    return player.notices.filter(in_inbox=True).exclude(kinds.lapsed())


def unread(player: Player) -> QuerySet[Notice]:
    return entries(player).filter(is_read=False)


def mark_read(*, player: Player, ids: list[int] | None = None, up_to: int | None = None) -> None:
    """All, or only those named. With `up_to`, what has come since the player looked stays unread."""
    notices = player.notices.filter(in_inbox=True, is_read=False)
    if ids is not None:
        notices = notices.filter(pk__in=ids)
    if up_to is not None:
        notices = notices.filter(pk__lte=up_to)
    notices.update(is_read=True)

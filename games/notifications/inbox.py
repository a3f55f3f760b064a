"""The notices that a player sees on the site. They are put into words when they are read."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.notifications import kinds
from games.notifications.content import Summary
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


def entries(player: Player) -> QuerySet[Notice]:
    return player.notices.filter(in_inbox=True).exclude(kinds.lapsed())


def unread(player: Player) -> QuerySet[Notice]:
    return entries(player).filter(is_read=False)


def render(notices: Iterable[Notice]) -> list[Entry]:
    """One entry for each of a page of `entries` or `unread`, in a fixed number of queries."""
    notices = list(notices)
    groups = defaultdict(list)
    for notice in notices:
        if kind := kinds.find(notice.kind):
            groups[kind.for_inbox or _one_by_one].append(notice)
    summaries: dict[Notice, Summary | None] = {}
    for summarise, group in groups.items():
        with timezone.override(group[0].player.zone):
            summaries.update(zip(group, summarise(group), strict=True))
    return [_entry(notice, summaries.get(notice) or _last_resort(notice)) for notice in notices]


def _one_by_one(notices: Sequence[Notice]) -> Sequence[Summary | None]:
    return [kinds.kind_of(notice).summarise(notice) for notice in notices]


def _last_resort(notice: Notice) -> Summary:
    """It has been counted, so it is shown: in the words that version 0.1.0 stored, if it has them."""
    if notice.title:
        return Summary(notice.title, notice.text, notice.path)
    kind = kinds.find(notice.kind)
    return Summary(
        str(kind.label) if kind and kind.label else _("A notice"), _("This no longer applies."), "/"
    )


def _entry(notice: Notice, summary: Summary) -> Entry:
    return Entry(
        notice.pk, notice.kind, summary.title, summary.text, summary.path, notice.created_at, notice.is_read
    )


def mark_read(*, player: Player, ids: list[int] | None = None, up_to: int | None = None) -> None:
    """All, or only those named. With `up_to`, what has come since the player looked stays unread."""
    notices = player.notices.filter(in_inbox=True, is_read=False)
    if ids is not None:
        notices = notices.filter(pk__in=ids)
    if up_to is not None:
        notices = notices.filter(pk__lte=up_to)
    notices.update(is_read=True)

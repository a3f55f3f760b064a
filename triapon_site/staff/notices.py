"""Telling players what the staff did, and moderators that a report waits."""

from collections.abc import Iterable, Sequence

from django.urls import reverse
from django.utils import timezone

from games.notifications import kinds, outbox
from games.notifications.content import Letter, Summary, link, open_site
from games.notifications.models import Notice
from games.players.models import Player, Report
from games.text import Text, from_json, staff, to_json
from triapon_site.staff import rights


def _notice(player: Player, texts: Sequence[Text], path: str, key: str = "") -> Notice:
    data = {"texts": [to_json(text) for text in texts], "path": path}
    return Notice(player=player, kind=KIND.name, data=data, key=key)


def tell(players: Iterable[Player], text: Text, *, reason: str = "", path: str = "/games") -> None:
    texts = [text, staff.REASON(reason=reason)] if reason else [text]
    outbox.post([_notice(player, texts, path) for player in players])


def announce_report(report: Report) -> None:
    """Once an hour at most, so that nobody can flood the moderators."""
    hour, path = f"{timezone.now():%y%m%d%H}", reverse("staff")
    told = rights.moderators().exclude(pk=report.reported_id)
    outbox.post([_notice(each, [staff.REPORTS_WAIT], path, f"reports {each.pk} {hour}") for each in told])


def _paragraphs(notice: Notice) -> list[str]:
    return [str(from_json(text)) for text in notice.data["texts"]]


def _summarise(notice: Notice) -> Summary:
    return Summary(str(staff.TITLE), " ".join(_paragraphs(notice)), notice.data["path"])


def _write(notices: Sequence[Notice]) -> Letter:
    notice, title = notices[0], str(staff.TITLE)
    return Letter(title, title, _paragraphs(notice), button=open_site(), url=link(notice.data["path"]))


KIND = kinds.Kind("staff", _summarise, _write)

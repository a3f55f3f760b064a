"""The daily digest. The apps above register its sections."""

from collections.abc import Callable, Sequence
from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.notifications import outbox, reply_commands, times
from games.notifications.content import Letter, Section, Summary, link, open_site
from games.notifications.inbound import tokens
from games.notifications.kinds import Kind
from games.notifications.mail.unsubscribing import DIGEST
from games.notifications.models import Channel, Notice, Preferences
from games.notifications.preferences import preferences_of
from games.players.models import Player
from games.service import sweep
from games.text.times import written

Source = Callable[[Player, date], Section | None]
_sources: list[Source] = []


def section(source: Source) -> Source:
    """Register `source`, which is given the player and their date. Put it in the app's `tasks` module."""
    _sources.append(source)
    return source


def _today(player: Player) -> date:
    return timezone.now().astimezone(player.zone).date()


def _summarise(notice: Notice) -> Summary | None:
    preferences = preferences_of(notice.player)
    is_wanted = preferences.digest_hour is not None and preferences.wants_mail
    return Summary(_("Your daily digest"), "", "/") if is_wanted else None


def _write(notices: Sequence[Notice]) -> Letter | None:
    player = notices[0].player
    today = _today(player)
    sections = [found for source in _sources if (found := source(player, today))]
    if not sections:
        return None
    day = written(today, "day")
    return Letter(
        _("Your Triapon digest for %(day)s") % {"day": day},
        day,
        sections=sections,
        button=open_site(),
        url=link("/"),
        about=_("daily digest"),
        commands=reply_commands.offered(
            reply_commands.games(),
            reply_commands.back() if player.away_until else reply_commands.vacation(),
            reply_commands.all_commands(),
        ),
        reply_to=tokens.general_address(player),
    )


# It has no label, and so no quiet hours: the player has chosen its hour.
KIND = Kind(DIGEST, _summarise, _write, channels=[Channel.MAIL], series=DIGEST)


def post_due() -> None:
    sweep.for_each(Preferences.objects.filter(digest_at__lte=timezone.now()), "digest_at", _post)


@transaction.atomic
def _post(player_id: int) -> None:
    """However many days were missed, there is one digest."""
    now = timezone.now()
    due = Preferences.objects.filter(pk=player_id, digest_at__lte=now)
    preferences = due.select_related("player").first()
    if preferences is None or preferences.digest_hour is None:
        return
    player = preferences.player
    if due.update(digest_at=times.next_at_hour(preferences.digest_hour, player.zone, after=now)):
        outbox.post([Notice(player=player, kind=DIGEST)], hurry=False)

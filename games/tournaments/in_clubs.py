"""What a club's tournaments mean for the club: members hear of them, and their games count."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q
from django.db.models.signals import post_save
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.clubs import letters, members, notices, ranking, replies
from games.clubs import selectors as clubs
from games.clubs.letters import News
from games.clubs.models import Club
from games.notifications import kinds
from games.notifications.content import Line
from games.notifications.models import Notice
from games.play.mail_commands import registry
from games.play.mail_commands.registry import Reply
from games.service.problems import NotFound
from games.text import Text, paragraph
from games.text import clubs as texts
from games.text.refusals import tournaments as refusals
from games.text.times import moment
from games.tournaments import descriptions, entries
from games.tournaments.locks import lock_tournament
from games.tournaments.models import Entry, Table, Tournament

ANNOUNCED = "club_tournament"
# Its number is that of the notice.
REPLY_CODE = "et"


def register() -> None:
    kinds.register(letters.kind_from(ANNOUNCED, gettext_lazy("Your club holds a tournament"), _read))
    registry.register(REPLY_CODE, _answer)
    ranking.also_count(_games_of)
    members.on_leaving(_strike_entries)
    post_save.connect(_tell_members, sender=Tournament)


def _games_of(club: Club) -> Q:
    return Q(pk__in=Table.objects.filter(tournament__club=club).values("game"))


def _strike_entries(club: Club, player_id: int) -> None:
    """Whoever has left a club still plays out what has begun."""
    waiting = Q(tournament__status=Tournament.Status.OPEN) | Q(status=Entry.Status.RESERVE)
    own = Entry.objects.filter(waiting, tournament__club=club, player=player_id)
    for tournament_id in list(own.order_by("tournament").values_list("tournament", flat=True)):
        with lock_tournament(tournament_id):
            own.filter(tournament=tournament_id).delete()


def _tell_members(instance: Tournament, created: bool, raw: bool, **signal: object) -> None:
    if created and not raw and instance.club:
        told = clubs.members(instance.club).exclude(player=instance.director_id)
        notices.post(ANNOUNCED, notices.ids_of(told), tournament=instance.pk)


def _read(batch: Sequence[Notice]) -> list[News | None]:
    found = Tournament.objects.select_related("club", "director").in_bulk(letters.ids_in(batch, "tournament"))
    belongs = letters.memberships_of(batch)
    return [
        _news(each, tournament, tournament.club)
        if (tournament := found.get(each.data["tournament"]))
        and tournament.club
        and (each.player_id, tournament.club_id) in belongs
        else None
        for each in batch
    ]


def _news(notice: Notice, tournament: Tournament, club: Club) -> News | None:
    if tournament.status != Tournament.Status.OPEN:
        return None
    start = ""
    if tournament.starts_at:
        start = _("It starts on %(start)s.") % {"start": moment(tournament.starts_at, notice.player.zone)}
    text = paragraph(
        _("You can enter %(tournament)s.") % {"tournament": tournament.title},
        descriptions.format_of(tournament).for_players(),
        descriptions.games_of(tournament).for_players(),
        start,
    )
    news = News(club, _("New tournament"), str(text), tournament.path, _("Open the tournament"))
    commands = [Line(pgettext("reply command", "accept"), _("Enter the tournament"))]
    return replace(news, reply=(REPLY_CODE, notice.pk), commands=commands)


def _answer(reply: Reply) -> Text:
    notice = reply.player.notices.filter(pk=reply.numbers[0], kind=ANNOUNCED).first()
    if notice is None:
        raise NotFound(refusals.NO_SUCH_TOURNAMENT)
    if not replies.accepts(reply):
        return texts.NOTHING_CHANGED
    entries.join(tournament_id=notice.data["tournament"], player=reply.player)
    return texts.ENTERED

"""The end of a vacation: one notice a day ahead and one when it comes, however many games there are."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from games.notifications import reply_commands
from games.notifications.content import Letter, Line, Section, Summary, link
from games.notifications.inbound import tokens
from games.notifications.kinds import Kind
from games.notifications.models import Notice
from games.play import selectors
from games.play.events import EventType
from games.play.models import Game, Seat, Vacation
from games.play.notices.digest_sections import game_line, more_line
from games.play.notices.perspective import move_by
from games.players.models import Player
from games.text import paragraph
from games.text.times import duration, moment

MOST_LINES = 20

_IS_AWAY = Q(Exists(Player.objects.filter(pk=OuterRef("player"), away_until__isnull=False)))
_later = Vacation.objects.filter(player=OuterRef("player"), began_at__gt=OuterRef("created_at"))
# The vacation that a notice speaks of has ended.
IS_OVER = ~_IS_AWAY | Q(Exists(_later))


class _Overview(NamedTuple):
    heading: str
    paragraphs: list[str]
    games: list[Line]
    deadline: datetime | None


def _is_playing(player: Player) -> bool:
    return player.seats.filter(status=Seat.Status.PLAYING, game__status=Game.Status.ACTIVE).exists()


def _waiting(player: Player) -> tuple[int, list[Game]]:
    """How many games wait for the player, and the most urgent of them."""
    games = selectors.waiting_on(player)
    own = games.filter(seats__player=player).alias(left=F("seats__time_left"))
    return games.count(), list(own.order_by("urgency", "left", "id")[:MOST_LINES])


def _time_left(game: Game, player: Player) -> timedelta:
    if game.deadline:
        return game.deadline - timezone.now()
    left: timedelta = next(seat.time_left for seat in game.seats.all() if seat.player_id == player.pk)
    return left


def _lines(count: int, games: list[Game], player: Player) -> list[Line]:
    lines = [
        game_line(game, player, _("%(time)s left") % {"time": duration(_time_left(game, player))})
        for game in games
    ]
    return [*lines, more_line(count - len(games), "/games")] if count > len(games) else lines


def _count(count: int) -> str:
    if not count:
        return _("No game waits for you now.")
    text = ngettext("It is your turn in %(count)s game.", "It is your turn in %(count)s games.", count)
    return text % {"count": count}


def _is_ending(notice: Notice) -> bool:
    until = datetime.fromisoformat(notice.data["until"])
    return notice.player.away_until == until and until > timezone.now()


def _ending(notice: Notice) -> _Overview:
    player = notice.player
    until = player.away_until or datetime.fromisoformat(notice.data["until"])
    count, games = _waiting(player)
    end = _("Your vacation ends on %(until)s, and your clocks run again.") % {
        "until": moment(until, player.zone)
    }
    shortest = None
    if games:
        shortest = _("The shortest clock has %(time)s left.") % {
            "time": duration(_time_left(games[0], player))
        }
    paragraphs = [end, str(paragraph(_count(count), shortest))]
    return _Overview(_("Vacation ends soon"), paragraphs, _lines(count, games, player), until)


def _has_ended(notice: Notice) -> bool:
    return notice.player.away_until is None


def _ended(notice: Notice) -> _Overview:
    player = notice.player
    count, games = _waiting(player)
    if notice.data["ended_by"] == Vacation.EndedBy.MOVE:
        end = _("You have moved, so your automatic vacation is over, and your clocks run again.")
    else:
        end = _("Your vacation is over, and your clocks run again.")
    deadline = games[0].deadline if games else None
    paragraphs = [end, str(paragraph(_count(count), move_by(deadline, player) if deadline else None))]
    return _Overview(_("Vacation over"), paragraphs, _lines(count, games, player), deadline)


def _kind(
    name: EventType,
    label: StrOrPromise,
    describe: Callable[[Notice], _Overview],
    is_true: Callable[[Notice], bool],
    lapsed: Q,
) -> Kind:
    def summary(notice: Notice) -> Summary:
        overview = describe(notice)
        return Summary(overview.heading, str(paragraph(*overview.paragraphs)), "/games", overview.deadline)

    def summarise(notice: Notice) -> Summary | None:
        return summary(notice) if is_true(notice) and _is_playing(notice.player) else None

    def write(notices: Sequence[Notice]) -> Letter:
        overview, subject = describe(notices[0]), _("Your Triapon clocks")
        player = notices[0].player
        return Letter(
            subject=f"[{overview.heading}] {subject}",
            heading=overview.heading,
            paragraphs=overview.paragraphs,
            sections=[Section(_("Your turn"), overview.games)] if overview.games else [],
            button=_("Open your games"),
            url=link("/games"),
            about=_("your clocks"),
            commands=reply_commands.offered(
                reply_commands.back() if player.away_until else reply_commands.vacation(),
                reply_commands.games(),
                reply_commands.all_commands(),
            ),
            reply_to=tokens.general_address(player),
        )

    # The series leaves at most one of them in an inbox.
    return Kind(
        name.value,
        summarise,
        write,
        label,
        series="vacation",
        lapsed=lapsed,
        for_inbox=lambda notices: [summary(notice) for notice in notices],
    )


ENDING = _kind(
    EventType.VACATION_ENDING, gettext_lazy("Your vacation ends in a day"), _ending, _is_ending, IS_OVER
)
ENDED = _kind(EventType.VACATION_ENDED, gettext_lazy("Your vacation is over"), _ended, _has_ended, _IS_AWAY)

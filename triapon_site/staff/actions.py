"""One action of a moderator, each in a transaction with its line in the log."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from games.engine import Colour
from games.play.clocks import timekeeping, vacations
from games.play.game import endings
from games.play.game.locked_game import lock_game
from games.play.models import ChatMessage, Game, Seat
from games.players.models import Ban, Player, Report, StaffAction
from games.service.problems import Conflict, Forbidden, Invalid, NotFound
from games.text import staff as texts
from games.text.refusals import players as player_refusals
from games.text.refusals import staff as refusals
from triapon_site.accounts import admission, services
from triapon_site.staff import bans, notices, rights

MAX_REASON_LENGTH = 500
LONGEST_MUTE = timedelta(days=365)
LONGEST_PAUSE = timedelta(days=90)
MOST_TIME = timekeeping.MAX_CLOCK
EDITABLE = ("time_zone", "language", "display_name")

Kind = StaffAction.Kind
_PENALTIES = (Kind.HIDE_MESSAGE, Kind.MUTE, Kind.BAN)


@dataclass(frozen=True)
class Case:
    """Who acts, and why. Whoever is affected reads the `reason`. Raises Forbidden."""

    staff: Player
    reason: str = ""
    report: Report | None = None

    def __post_init__(self) -> None:
        rights.require_moderator(self.staff)

    def log(self, kind: Kind, player: Player | None = None, game_id: str = "", **details: object) -> None:
        """A penalty upholds the report that it follows from. Raises Invalid."""
        if self.report and player and self.report.reported_id != player.pk:
            raise Invalid(refusals.OTHER_REPORT)
        StaffAction.objects.create(
            staff=self.staff,
            kind=kind,
            player=player,
            game_id=game_id,
            report=self.report,
            reason=self.reason,
            details=details,
        )
        if self.report and kind in _PENALTIES:
            Report.objects.filter(pk=self.report.pk).update(status=Report.Status.UPHELD)


def _lock(player: Player, *, even_if_banned: bool = False) -> Player:
    """As the account is now. Raises Conflict."""
    found = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if not (found.is_active or (even_if_banned and Ban.objects.filter(player=found).exists())):
        raise Conflict(player_refusals.CLOSED_OR_BANNED(name=found.username))
    return found


def _check_end(until: datetime, longest: timedelta) -> None:
    if not timedelta() < until - timezone.now() <= longest:
        raise Invalid(refusals.BAD_END(most=longest))


# Reports and chat


@transaction.atomic
def close_report(case: Case, *, is_upheld: bool) -> None:
    """Raises Forbidden."""
    report = case.report
    assert report is not None
    if report.reported == case.staff and not case.staff.is_superuser:
        raise Forbidden(refusals.OWN_CASE)
    report.status = Report.Status.UPHELD if is_upheld else Report.Status.DISMISSED
    if Report.objects.filter(pk=report.pk).exclude(status=report.status).update(status=report.status):
        case.log(Kind.UPHOLD if is_upheld else Kind.DISMISS, report.reported, report.game_id)


def set_hidden(case: Case, message_id: int, *, is_hidden: bool) -> None:
    """Raises NotFound, Forbidden or Invalid."""
    rows = ChatMessage.objects.filter(pk=message_id)
    message = rows.select_related("author").first()
    if message is None:
        raise NotFound(refusals.NO_SUCH_MESSAGE)
    if not is_hidden and message.author == case.staff and not case.staff.is_superuser:
        raise Forbidden(refusals.OWN_CASE)
    with lock_game(message.game_id) as locked:
        if not rows.exclude(is_hidden=is_hidden).update(is_hidden=is_hidden):
            return
        locked.game.version += 1
        # The reporter may have given as good as they got.
        is_reported = case.report and case.report.reported_id == message.author_id
        case = case if is_reported else Case(case.staff, case.reason)
        kind = Kind.HIDE_MESSAGE if is_hidden else Kind.SHOW_MESSAGE
        case.log(kind, message.author, message.game_id, message=message.pk)
        if is_hidden:
            path = reverse("game", args=[message.game_id])
            notices.tell([message.author], texts.MESSAGE_HIDDEN, reason=case.reason, path=path)


# Players


@transaction.atomic
def mute(case: Case, player: Player, until: datetime) -> None:
    """Raises Forbidden, Invalid or Conflict."""
    rights.require_power_over(case.staff, player)
    _check_end(until, LONGEST_MUTE)
    if _lock(player).muted_until != until:
        Player.objects.filter(pk=player.pk).update(muted_until=until)
        case.log(Kind.MUTE, player, until=until.isoformat())
        notices.tell([player], texts.MUTED(until=until), reason=case.reason)


@transaction.atomic
def unmute(case: Case, player: Player) -> None:
    """Raises Forbidden."""
    rights.require_power_over(case.staff, player)
    if Player.objects.filter(pk=player.pk, muted_until__gt=timezone.now()).update(muted_until=None):
        case.log(Kind.UNMUTE, player)
        notices.tell([player], texts.UNMUTED, reason=case.reason)


def ban(case: Case, player: Player) -> None:
    """Raises Forbidden, Invalid or Conflict."""
    rights.require_power_over(case.staff, player)
    with transaction.atomic():
        if not _lock(player, even_if_banned=True).is_active:
            return
        Player.objects.filter(pk=player.pk).update(is_active=False, session_version=F("session_version") + 1)
        Ban.objects.update_or_create(
            player=player, defaults={"reason": case.reason, "due_at": timezone.now()}
        )
        case.log(Kind.BAN, player)
    bans.begin(player)


@transaction.atomic
def unban(case: Case, player: Player) -> None:
    """Seats that were handed over stay so. Raises Forbidden or Conflict."""
    rights.require_power_over(case.staff, player)
    _lock(player, even_if_banned=True)
    if Ban.objects.filter(player=player).delete()[0]:
        Player.objects.filter(pk=player.pk).update(is_active=True)
        case.log(Kind.UNBAN, player)
        notices.tell([player], texts.UNBANNED, reason=case.reason)


@transaction.atomic
def pause(case: Case, player: Player, until: datetime) -> None:
    """Also moves a pause's end. Raises Invalid or Conflict."""
    _check_end(until, LONGEST_PAUSE)
    present = _lock(player)
    if not (present.is_paused and present.away_until == until):
        vacations.pause(player_id=player.pk, until=until)
        case.log(Kind.PAUSE, player, until=until.isoformat())
        notices.tell([player], texts.PAUSED(until=until), reason=case.reason, path="/settings#vacation")


@transaction.atomic
def resume(case: Case, player: Player) -> None:
    """A vacation of the player's own goes on. Raises Conflict."""
    if _lock(player).is_paused:
        vacations.end_vacation(player_id=player.pk)
        case.log(Kind.RESUME, player)
        notices.tell([player], texts.RESUMED, reason=case.reason)


@transaction.atomic
def edit_account(case: Case, player: Player, changes: dict[str, Any]) -> None:
    """`changes` has some of EDITABLE. Raises Invalid or Conflict."""
    assert set(changes) <= set(EDITABLE)
    player = _lock(player)
    before = {name: getattr(player, name) for name in changes}
    services.change_settings(player=player, changes=changes)
    if changed := {name: getattr(player, name) for name in changes if getattr(player, name) != before[name]}:
        case.log(Kind.EDIT_ACCOUNT, player, **changed)
        notices.tell([player], texts.ACCOUNT_EDITED, reason=case.reason, path="/settings")


def invite(case: Case) -> str:
    """The secret of a link with which people can sign up."""
    case.log(Kind.INVITE)
    return admission.new_invitation(case.staff)


# Games


def add_time(case: Case, game_id: str, colour: Colour | None, seconds: int) -> None:
    """To `colour`, or to the player to move. Raises NotFound, GameNotActive or Conflict."""
    with lock_game(game_id) as locked:
        locked.require_active()
        seat = locked.mover if colour is None else locked.seats[colour]
        if seat.status != Seat.Status.PLAYING or seat.bot_level:
            raise Conflict(refusals.NO_CLOCK(colour=seat.colour))
        time = timedelta(seconds=seconds)
        timekeeping.add(locked, seat, time)
        case.log(Kind.ADD_TIME, seat.player, game_id, seconds=seconds)
        # The others are told too, but not why: it may be an illness.
        text, path = texts.TIME_ADDED(colour=seat.colour, game=game_id, time=time), f"/games/{game_id}"
        notices.tell(
            [each for each in locked.people if each == seat.player], text, reason=case.reason, path=path
        )
        notices.tell([each for each in locked.people if each != seat.player], text, path=path)


def abort(case: Case, game_id: str) -> None:
    """No rating changes. Raises NotFound or Conflict."""
    with lock_game(game_id) as locked:
        if locked.game.status == Game.Status.FINISHED:
            raise Conflict(refusals.GAME_OVER)
        if not locked.game.is_over:
            endings.abort(locked, endings.Abort.STAFF)
            case.log(Kind.ABORT, game_id=game_id)

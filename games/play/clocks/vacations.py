"""Vacation stops a player's clocks. The allowance grows while they play, and drains while away.

The player's row says whether they are away. Their games follow at once if they are few, and otherwise when
a worker settles them. Until then the `Vacation` row keeps `clocks` from charging the time.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from celery import current_app
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.notifications import outbox
from games.notifications.models import Notice
from games.play.clocks import timekeeping
from games.play.events import EventType
from games.play.game.locked_game import LockedGame, lock_game, lock_games
from games.play.models import Game, Seat, Vacation
from games.players.models import Player
from games.service import queueing, sweep
from games.service.problems import Conflict, Invalid
from games.text.refusals import vacations as refusals

MAX_ALLOWANCE = timedelta(days=30)
DAYS_TO_EARN_ONE = 12
LEAST = timedelta(hours=1)
WARNING = timedelta(days=1)
# As many games as a request settles itself, and as a worker locks at a time.
GAMES_AT_ONCE = 50


def allowance_left(player: Player, now: datetime) -> timedelta:
    allowance: timedelta = player.allowance
    if player.is_paused:
        return allowance
    if player.away_until:
        return max(allowance - (min(now, player.away_until) - player.allowance_at), timedelta())
    return min(allowance + (now - player.allowance_at) / DAYS_TO_EARN_ONE, MAX_ALLOWANCE)


@transaction.atomic
def start_vacation(*, player: Player, until: datetime | None = None) -> Player:
    """Until `until`, or for as long as the allowance lasts. Also moves a vacation's end. Raises Invalid."""
    player, now = _locked(player.pk), timezone.now()
    left = allowance_left(player, now)
    if left < LEAST:
        raise Invalid(refusals.NONE_LEFT(days=DAYS_TO_EARN_ONE))
    if until and until <= now:
        raise Invalid(refusals.END_HAS_PASSED)
    _begin(player, now, left, min(until or now + left, now + left), is_automatic=False)
    _settle_soon(player.pk)
    return player


@transaction.atomic
def pause(*, player_id: int, until: datetime) -> None:
    """A vacation that the staff grant, and that costs no allowance. Raises Conflict."""
    player, now = _locked(player_id), timezone.now()
    if player.away_until and player.away_until > until and not player.is_paused:
        raise Conflict(refusals.LASTS_LONGER(until=player.away_until))
    _begin(player, now, allowance_left(player, now), until, is_automatic=False, is_paused=True)
    _settle_soon(player.pk)


@transaction.atomic
def end_vacation(*, player_id: int, only_if_due: bool = False) -> Player:
    player, now = _locked(player_id), timezone.now()
    if player.away_until and not (only_if_due and player.away_until > now):
        _end(player, now, Vacation.EndedBy.TIME if only_if_due else Vacation.EndedBy.PLAYER)
    return player


def end_if_automatic(seat: Seat) -> None:
    """The seat's player has moved, so they are back. Call it without the game's lock."""
    if seat.player is None or seat.player.away_until is None:
        return
    with transaction.atomic():
        player = _locked(seat.player.pk)
        if player.away_until and _current(player).filter(is_automatic=True).exists():
            _end(player, timezone.now(), Vacation.EndedBy.MOVE)


def start_instead_of_timeout(*, player_id: int, game_id: str) -> None:
    """For a player who has asked for that and has the allowance, in a game with people."""
    with lock_game(game_id) as locked:
        timekeeping.catch_up(locked)
        if not _has_human_opponent(locked):
            return
    with transaction.atomic():
        player, now = _locked(player_id), timezone.now()
        game = Game.objects.filter(pk=game_id, to_move=player, deadline__lte=now).first()
        if game is None or (player.away_until and player.away_until > now):
            return
        # The clock has run out, so the allowance also pays for the time to make a move on coming back.
        grace = min(LEAST, timedelta(seconds=game.clock_seconds))
        left = allowance_left(player, now) - grace
        if left < LEAST:
            return
        _begin(player, now, left, now + left, is_automatic=True)
        _catch_up(player_id, _unfinished(player_id))
        _mark_settled(Vacation.objects.filter(player=player))
        for seat in Seat.objects.filter(player=player, game__to_move=player, time_left__lt=grace):
            with lock_game(seat.game_id) as locked:
                locked.mover.time_left = grace
                if locked.game.pk == game_id:
                    locked.notify([locked.mover], EventType.VACATION_STARTED, until=(now + left).isoformat())


def settle(player_id: int) -> None:
    """Bring the player's clocks in line with their vacation. Holds no lock for long, and may run twice."""
    pending = list(Vacation.objects.filter(player=player_id, settle_at__isnull=False))
    if not pending:
        return
    games = list(_unfinished(player_id))
    for at in range(0, len(games), GAMES_AT_ONCE):
        _catch_up(player_id, games[at : at + GAMES_AT_ONCE])
    with transaction.atomic():
        _locked(player_id)
        # One that has changed meanwhile needs another round.
        for seen in pending:
            _mark_settled(Vacation.objects.filter(pk=seen.pk, settle_at=seen.settle_at, ends_at=seen.ends_at))


def handle_due() -> None:
    """The sweep's share: warnings, endings, and what the broker has lost."""
    now = timezone.now()
    over = Player.objects.filter(away_until__lte=now)
    sweep.for_each(over, "away_until", lambda pk: end_vacation(player_id=pk, only_if_due=True))
    sweep.for_each(Vacation.objects.filter(warn_at__lte=now), "warn_at", _warn)
    sweep.for_each(Vacation.objects.filter(settle_at__lte=now), "settle_at", _settle_vacation)
    sweep.for_each(Game.objects.filter(paused_until__lte=now), "paused_until", _resume)


def _locked(player_id: int) -> Player:
    """Always before any of the player's games. A key lock would block the notices that moves write."""
    return Player.objects.select_for_update(no_key=True).get(pk=player_id)


def _current(player: Player) -> QuerySet[Vacation]:
    return Vacation.objects.filter(player=player, ended_by="")


def _set_away(
    player: Player, now: datetime, allowance: timedelta, until: datetime | None, *, is_paused: bool = False
) -> None:
    player.allowance, player.allowance_at, player.away_until = allowance, now, until
    player.is_paused = is_paused
    player.save(update_fields=["allowance", "allowance_at", "away_until", "is_paused"])


def _begin(
    player: Player,
    now: datetime,
    allowance: timedelta,
    until: datetime,
    *,
    is_automatic: bool,
    is_paused: bool = False,
) -> None:
    # Whoever is told of a shorter vacation, or chooses one, needs no warning on top.
    warn_at = until - WARNING if until - WARNING > now else None
    values = {"ends_at": until, "is_automatic": is_automatic, "warn_at": warn_at, "settle_at": now}
    if not _current(player).update(**values):
        Vacation.objects.create(player=player, began_at=now, **values)
    _set_away(player, now, allowance, until, is_paused=is_paused)


def _end(player: Player, now: datetime, ended_by: Vacation.EndedBy) -> None:
    _current(player).update(ends_at=now, ended_by=ended_by, warn_at=None, settle_at=now)
    _set_away(player, now, allowance_left(player, now), None)
    _settle_soon(player.pk)


def _has_human_opponent(locked: LockedGame) -> bool:
    return any(seat.player and not seat.player.is_bot for seat in locked.others(locked.mover))


def _unfinished(player_id: int) -> QuerySet[Seat, str]:
    """The ids of all these games, since in any of them the turn may be on its way to the player."""
    seats = Seat.objects.filter(player=player_id, game__status__in=Game.UNFINISHED)
    return seats.order_by().values_list("game_id", flat=True)


def _settle_soon(player_id: int) -> None:
    """Under the player's lock."""
    games = list(_unfinished(player_id)[: GAMES_AT_ONCE + 1])
    if len(games) > GAMES_AT_ONCE:
        queueing.enqueue(current_app.tasks["settle_vacation"], player_id)
        return
    _catch_up(player_id, games)
    _mark_settled(Vacation.objects.filter(player=player_id))


def _catch_up(player_id: int, game_ids: Iterable[str]) -> None:
    with lock_games(Game.objects.filter(pk__in=game_ids)) as all_locked:
        vacations = list(Vacation.objects.filter(player=player_id))
        for locked in all_locked:
            if locked.game.to_move_id == player_id:
                timekeeping.catch_up(locked, vacations)
            else:
                # The other players' pages show who is away.
                locked.game.version += 1


def _mark_settled(vacations: QuerySet[Vacation]) -> None:
    """Under the player's lock. The end is announced only now, when there are deadlines to name."""
    for vacation in vacations.all():
        if vacation.ended_by in (Vacation.EndedBy.TIME, Vacation.EndedBy.MOVE):
            _notify(vacation, EventType.VACATION_ENDED, ended_by=vacation.ended_by)
        if vacation.ended_by:
            vacation.delete()
        else:
            vacations.filter(pk=vacation.pk).update(settle_at=None)


def _notify(vacation: Vacation, kind: EventType, **data: str) -> None:
    outbox.post([Notice(player_id=vacation.player_id, kind=kind.value, data=data)])


@transaction.atomic
def _warn(vacation_id: int) -> None:
    due = Vacation.objects.filter(pk=vacation_id, warn_at__lte=timezone.now())
    if (vacation := due.first()) and due.update(warn_at=None):
        _notify(vacation, EventType.VACATION_ENDING, until=vacation.ends_at.isoformat())


def _settle_vacation(vacation_id: int) -> None:
    if vacation := Vacation.objects.filter(pk=vacation_id).first():
        settle(vacation.player_id)


def _resume(game_id: str) -> None:
    """A game that was made just as the vacation ended was not there to be settled."""
    with lock_game(game_id) as locked:
        timekeeping.catch_up(locked)

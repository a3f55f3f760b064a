"""What a player wants to hear of, where and when."""

from collections.abc import Callable, Mapping
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.engine.errors import quoted
from games.notifications import outbox, times
from games.notifications.kinds import LOUD, Kind, optional_kinds
from games.notifications.models import Channel, Delivery, Mute, Preferences, Reason
from games.players.models import Player
from games.service.problems import Invalid
from games.text.refusals import notifications as refusals

MAX_REMINDERS = 5
# Mails that come once a day: the column of the player's hour, and that of the next time.
DAILY_MAILS = {"digest_hour": "digest_at", "puzzle_hour": "puzzle_at"}

Rescheduler = Callable[[Player], None]
_reschedulers: list[Rescheduler] = []


def preferences_of(player: Player) -> Preferences:
    found = Preferences.objects.filter(player=player).first() or Preferences()
    found.player = player
    return found


def locked_preferences(player: Player) -> Preferences:
    """The player's row, made if need be, for a change inside a transaction."""
    found = Preferences.objects.select_for_update().get_or_create(player=player)[0]
    found.player = player
    return found


def is_chosen(preferences: Preferences, kind: Kind, channel: Channel) -> bool:
    default = channel not in kind.off_by_default
    return channel in kind.channels and bool(preferences.choices.get(kind.name, {}).get(channel, default))


def is_wanted(preferences: Preferences, kind: Kind, channel: Channel, *, is_muted: bool) -> bool:
    return why_unwanted(preferences, kind, channel, is_muted=is_muted) is None


def why_unwanted(preferences: Preferences, kind: Kind, channel: Channel, *, is_muted: bool) -> Reason | None:
    if channel not in kind.channels:
        return Reason.NO_CHANNEL
    if kind.label and channel == Channel.MAIL and not preferences.wants_mail:
        return Reason.MAIL_OFF
    if not is_chosen(preferences, kind, channel):
        return Reason.KIND_OFF
    return Reason.MUTED if kind.label and is_muted and channel in LOUD else None


@transaction.atomic
def change_preferences(*, player: Player, changes: Mapping[str, Any]) -> Preferences:
    """`changes` holds what PreferencesSerializer has validated. Raises Invalid."""
    preferences = locked_preferences(player)
    for name, value in changes.items():
        if name == "kinds":
            _choose(preferences, value)
        elif name == "reminders":
            preferences.reminders = list(dict.fromkeys(map(times.read_lead, value)))
        else:
            setattr(preferences, name, value)
    if (preferences.quiet_from is None) != (preferences.quiet_until is None):
        raise Invalid(refusals.HALF_QUIET_HOURS)
    if preferences.quiet_from is not None and preferences.quiet_from == preferences.quiet_until:
        raise Invalid(refusals.EMPTY_QUIET_HOURS)
    for hour, next_time in DAILY_MAILS.items():
        if getattr(preferences, hour) is None:
            setattr(preferences, next_time, None)
    preferences.save()
    reschedule(player)
    return preferences_of(player)


def _choose(preferences: Preferences, wishes: Mapping[str, Mapping[str, bool]]) -> None:
    kinds = {kind.name: kind for kind in optional_kinds()}
    for name, switches in wishes.items():
        if not (kind := kinds.get(name.strip().lower())):
            raise Invalid(refusals.NO_SUCH_KIND(text=quoted(name), kinds=list(kinds)))
        for given, is_on in switches.items():
            if (channel := given.strip().lower()) not in kind.channels:
                raise Invalid(
                    refusals.NO_SUCH_CHANNEL(kind=kind.name, channels=list(kind.channels), text=quoted(given))
                )
            preferences.choices.setdefault(kind.name, {})[channel] = is_on


def on_reschedule(action: Rescheduler) -> Rescheduler:
    """Register `action` for when a player's times have changed."""
    _reschedulers.append(action)
    return action


def reschedule(player: Player) -> None:
    """Work out again all that depends on the player's preferences or time zone."""
    now, preferences = timezone.now(), preferences_of(player)
    for column, next_time in DAILY_MAILS.items():
        if (hour := getattr(preferences, column)) is not None:
            # One that is already due is not put off until tomorrow.
            coming = Preferences.objects.filter(player=player).exclude(**{f"{next_time}__lte": now})
            coming.update(**{next_time: times.next_at_hour(hour, player.zone, after=now)})
    if Delivery.objects.filter(notice__player=player, attempts=0, due_at=F("ready_at")).update(
        due_at=now, ready_at=now
    ):
        outbox.wake()
    for action in _reschedulers:
        action(player)


def is_muted(player: Player, topic: str) -> bool:
    return bool(topic) and player.mutes.filter(topic=topic).exists()


def mute(*, player: Player, topic: str) -> None:
    Mute.objects.get_or_create(player=player, topic=topic)


def unmute(*, player: Player, topic: str) -> None:
    player.mutes.filter(topic=topic).delete()

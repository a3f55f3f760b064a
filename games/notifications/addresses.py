"""Whether mail may go to a player's address, and suspending one that is refused for good."""

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.notifications import kinds, outbox
from games.notifications.content import Summary
from games.notifications.mailboxes import UNUSABLE
from games.notifications.models import Channel, Delivery, Notice, Preferences, Reason
from games.notifications.preferences import locked_preferences
from games.notifications.refusals import Cause, cause_of
from games.players.models import Player


def _summarise(notice: Notice) -> Summary:
    text = (
        f"The mail server refused {notice.data['address']}: {notice.data['reason']}. "
        "You get no mail until you change the address, or try it again, in your settings."
    )
    return Summary("Mail to you has stopped", text, "/settings")


SUSPENDED = kinds.register(
    kinds.Kind("mail_suspended", _summarise, channels=(Channel.INBOX, Channel.PUSH, Channel.WEBHOOK))
)


def is_reachable(preferences: Preferences) -> bool:
    return why_unreachable(preferences) is None


def why_unreachable(preferences: Preferences) -> Reason | None:
    if not preferences.player.email:
        return Reason.NO_ADDRESS
    if not preferences.player.email_verified:
        return Reason.UNVERIFIED
    return Reason.SUSPENDED if preferences.is_suspended else None


def suspended() -> QuerySet[Preferences]:
    return Preferences.objects.exclude(refused_address="").filter(refused_address=F("player__email"))


def has_evidence(refusal: str) -> bool:
    """Whether a suspension's stored words say that the address is gone."""
    return refusal.startswith(UNUSABLE) or cause_of(refusal, status="5.0.0") is Cause.ADDRESS_GONE


def suspended_without_evidence() -> list[Preferences]:
    """Earlier versions also suspended addresses for the site's own trouble, such as a daily quota."""
    return [each for each in suspended() if not has_evidence(each.refusal)]


@transaction.atomic
def suspend(*, player: Player, address: str, reason: str) -> None:
    """Does nothing unless `address` is the player's present one."""
    if not Player.objects.filter(pk=player.pk, email=address).exists():
        return
    preferences = locked_preferences(player)
    if preferences.refused_address != address:
        preferences.refused_address, preferences.refusal = address, reason
        preferences.save()
        data = {"address": address, "reason": reason.rstrip(".")}
        outbox.post([Notice(player=player, kind=SUSPENDED.name, data=data)])


@transaction.atomic
def resume(player: Player) -> None:
    """End any suspension, and send the mail that has waited for a working address."""
    now = timezone.now()
    Preferences.objects.filter(player=player).update(refused_address="", refusal="")
    parked = Delivery.objects.filter(notice__player=player, state=Delivery.State.PARKED)
    if parked.update(
        state=Delivery.State.PENDING,
        due_at=now,
        ready_at=now,
        attempts=0,
        bounces=0,
        held_since=None,
        reason="",
    ):
        outbox.wake()

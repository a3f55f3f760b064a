"""Whether mail may go to a player's address, and suspending one that is refused for good."""

from django.db import transaction
from django.utils import timezone

from games.notifications import kinds, outbox
from games.notifications.content import Summary
from games.notifications.models import Channel, Delivery, Notice, Preferences
from games.notifications.preferences import locked_preferences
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
    player = preferences.player
    return bool(player.email) and player.email_verified and not preferences.is_suspended


@transaction.atomic
def suspend(*, player: Player, address: str, reason: str) -> None:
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
    if parked.update(state=Delivery.State.PENDING, due_at=now, ready_at=now, attempts=0):
        outbox.wake()

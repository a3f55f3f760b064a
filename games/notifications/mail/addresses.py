"""Whether mail may go to a player's address, and suspending one that is refused for good."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.notifications import kinds, outbox
from games.notifications.content import Summary
from games.notifications.mail.mailboxes import UNUSABLE
from games.notifications.mail.refusals import Cause, cause_of
from games.notifications.models import Channel, Delivery, Notice, Preferences, Reason
from games.notifications.preferences import locked_preferences
from games.players.models import Player
from games.text import paragraph


def _summarise(notice: Notice) -> Summary:
    text = _(
        "The mail server refused %(address)s: %(reason)s. "
        "You get no mail until you change the address, or try it again, in your settings."
    )
    return Summary(_("Mail to you has stopped"), text % notice.data, "/settings")


def _summarise_bounce(notice: Notice) -> Summary:
    if notice.data["reason"]:
        bounce = _("A mail to you came back: %(reason)s.") % notice.data
    else:
        bounce = _("A mail to you came back, and no reason was given.")
    text = paragraph(bounce, _("We try again, but look at your games: it may be your turn."))
    return Summary(_("A mail did not reach you"), str(text), "/")


_BUT_MAIL = (Channel.INBOX, Channel.PUSH, Channel.WEBHOOK)
SUSPENDED = kinds.Kind("mail_suspended", _summarise, channels=_BUT_MAIL)
BOUNCED = kinds.Kind("mail_bounced", _summarise_bounce, channels=_BUT_MAIL, series="bounce")

IS_SUSPENDED = ~Q(refused_address="") & Q(refused_address=F("player__email"))


def why_unreachable(preferences: Preferences) -> Reason | None:
    if not preferences.player.email:
        return Reason.NO_ADDRESS
    if not preferences.player.email_verified:
        return Reason.UNVERIFIED
    return Reason.SUSPENDED if preferences.is_suspended else None


def has_evidence(refusal: str) -> bool:
    """Whether a suspension's stored words say that the address is gone."""
    return refusal.startswith(UNUSABLE) or cause_of(refusal, status="5.0.0") is Cause.ADDRESS_GONE


def suspended_without_evidence() -> list[Preferences]:
    """Earlier versions also suspended addresses for the site's own trouble, such as a daily quota."""
    return [each for each in Preferences.objects.filter(IS_SUSPENDED) if not has_evidence(each.refusal)]


@transaction.atomic
def suspend(*, player: Player, address: str, reason: str) -> bool:
    """False, and nothing is done, unless `address` is the player's present one."""
    if not Player.objects.filter(pk=player.pk, email=address).exists():
        return False
    preferences = locked_preferences(player)
    if preferences.refused_address != address:
        preferences.refused_address, preferences.refusal = address, reason
        preferences.save()
        data = {"address": address, "reason": reason.rstrip(".")}
        outbox.post([Notice(player=player, kind=SUSPENDED.name, data=data)])
    return True


def report_bounce(*, player: Player, reason: str) -> None:
    """Tell the player by the other channels, once a day, that mail does not reach them."""
    key = f"bounced {player.pk} {timezone.now().date()}"
    outbox.post([Notice(player=player, kind=BOUNCED.name, key=key, data={"reason": reason.rstrip(".")})])


def resume(player: Player) -> None:
    """End any suspension, and send the mail that has waited for a working address."""
    resume_all([player.pk])


@transaction.atomic
def resume_all(player_ids: Collection[int]) -> None:
    now = timezone.now()
    Preferences.objects.filter(player__in=player_ids).update(refused_address="", refusal="")
    parked = Delivery.objects.filter(notice__player__in=player_ids, state=Delivery.State.PARKED)
    afresh = {"attempts": 0, "bounces": 0, "held_since": None, "reason": "", "error": ""}
    if parked.update(state=Delivery.State.PENDING, due_at=now, ready_at=now, **afresh):
        outbox.wake()

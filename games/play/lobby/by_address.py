"""Challenging a mail address. A new guest holds the seat, and its address is verified by accepting.

Until then it is sent the invitation alone, as mail about games goes only to verified addresses.
A member's address is treated like any other, so that nobody learns whose it is unless they accept.
"""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Lower
from django.utils import timezone

from games.notifications.mail import quotas
from games.notifications.models import Delivery, Preferences
from games.play.game import endings
from games.play.game.locked_game import lock_game
from games.play.lobby import seating
from games.play.models import Game, Invitation, Seat
from games.play.notices import invitations
from games.players import accounts
from games.players.addresses import canonical, read_email
from games.players.locks import lock_players
from games.players.models import Player
from games.service.problems import Forbidden, Invalid, RateLimited
from games.text.refusals import invitations as refusals

MOST_A_DAY = 10
# After an invitation that was not accepted, so long until another sender's. Its own sender has no other.
PAUSE = timedelta(days=7)


def is_address(text: str) -> bool:
    """No username has an @."""
    return "@" in text


def check(text: str, sender: Player | None, *, rated: bool = False) -> str:
    """The address, if `sender` may invite it. Raises Invalid or Forbidden."""
    address = read_email(text)
    if sender is None or sender.is_guest or not sender.email_verified:
        raise Forbidden(refusals.NEEDS_ADDRESS)
    if address.lower() == sender.email.lower():
        raise Invalid(refusals.OWN_ADDRESS(address=address))
    if rated:
        raise Invalid(refusals.RATED)
    in_the_way = Q(is_refused=True) | Q(sender=sender) | Q(created_at__gt=timezone.now() - PAUSE)
    unsubscribed = Preferences.objects.filter(player=OuterRef("pk"), wants_mail=False)
    unwilling = Q(blocks__blocked=sender) | Q(Exists(unsubscribed))
    if (
        Invitation.objects.filter(in_the_way, mailbox=invitations.digest_of(address)).exists()
        or _owners(address).filter(unwilling).exists()
    ):
        raise Forbidden(refusals.NOT_AGAIN(address=address))
    return address


def new_guest(text: str, sender: Player, *, rated: bool) -> Player:
    """Call it in the transaction that challenges the guest. Raises as `check`, or RateLimited."""
    address = check(text, sender, rated=rated)
    if not quotas.take(f"invitations of {sender.pk}", most=MOST_A_DAY):
        day = 86400
        wait = day - int(timezone.now().timestamp()) % day
        raise RateLimited(refusals.TOO_MANY(most=MOST_A_DAY), retry_after=wait)
    guest = accounts.create_guest(language=sender.language)
    accounts.update(guest, email=address, time_zone=sender.time_zone)
    try:
        with transaction.atomic():
            Invitation.objects.create(mailbox=invitations.digest_of(address), sender=sender, guest=guest)
    except IntegrityError:
        raise Forbidden(refusals.NOT_AGAIN(address=address)) from None
    return guest


@transaction.atomic
def accept(*, game_id: str, player: Player) -> Player:
    """Accept a challenge for one who has shown that they got its mail. Gives who now has the seat.

    That is the account that has verified an invited address, if there is just one. Raises as `seating.join`.
    """
    invitation = Invitation.objects.filter(guest=player)
    if invitations.is_stranger(player) and invitation.exists():
        owners = list(_owners(player.email).filter(is_bot=False)[:2])
        lock_players(player, owners)
        invitation.filter(is_refused=False).delete()
        if len(owners) == 1 and _hand_over(game_id, player, owners[0]):
            accounts.update(player, email="")
            player = owners[0]
        else:
            accounts.update(player, email_verified=True)
    seating.join(game_id=game_id, player=player)
    return player


def _hand_over(game_id: str, guest: Player, owner: Player) -> bool:
    with lock_game(game_id) as locked:
        seat = locked.seat_of(guest)
        is_free = seat.status == Seat.Status.INVITED and not locked.find_seat(owner)
        if is_free:
            seat.player = owner
    return is_free


def _owners(address: str) -> QuerySet[Player]:
    known = Player.objects.alias(lower=Lower("email")).filter(is_active=True, email_verified=True)
    return known.filter(lower__in={address.lower(), canonical(address)})


def refuse_for_good(digest: str) -> None:
    """No invitation goes to this mailbox again. One that stands is declined, and the address forgotten."""
    sent = Invitation.objects.filter(mailbox=digest)
    if not sent.update(is_refused=True):
        Invitation.objects.create(mailbox=digest, is_refused=True)
    for guest in Player.objects.filter(pk__in=sent.values("guest"), email_verified=False).exclude(email=""):
        _forget(guest)


@transaction.atomic
def _forget(guest: Player) -> None:
    if not Player.objects.filter(pk=guest.pk, email_verified=False).update(email=""):
        return
    for game_id in list(guest.seats.order_by("game").values_list("game", flat=True)):
        with lock_game(game_id) as locked:
            if locked.game.status == Game.Status.WAITING:
                endings.call_off(locked, locked.seat_of(guest))
    Delivery.objects.filter(notice__player=guest).update(address="")

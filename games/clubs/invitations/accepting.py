"""Accepting an invitation: by the club's link, or by the one that was mailed to an address."""

import re
from dataclasses import dataclass
from itertools import count

from django.core import signing
from django.db import transaction

from games.clubs import members
from games.clubs.invitations import sending
from games.clubs.locks import lock_row
from games.clubs.models import Club, Invitation
from games.players import accounts, names
from games.players.locks import lock_players
from games.players.models import Player
from games.service.problems import Conflict, Forbidden, Invalid, NotFound
from games.text.refusals import clubs as refusals


@dataclass(frozen=True)
class Admission:
    """What a secret gives. `invitation` is None for the club's link, which many may use."""

    club: Club
    invitation: Invitation | None = None

    @property
    def guest(self) -> Player | None:
        return self.invitation.guest if self.invitation else None


def _signer() -> signing.Signer:
    return signing.Signer(salt="club invitation", sep=".")


def secret_of(invitation: Invitation) -> str:
    """It proves the address, so it goes nowhere but there."""
    return _signer().sign(str(invitation.pk))


def path_of(secret: str) -> str:
    return f"/join/{secret}"


def find(secret: str) -> Admission:
    """`secret` may be the whole link. Raises NotFound."""
    secret = secret.strip().rstrip("/").rpartition("/")[2]
    try:
        invitation = sending.standing().filter(pk=_signer().unsign(secret)).first()
    except signing.BadSignature:
        invitation = None
    if invitation:
        return Admission(invitation.club, invitation)
    if secret and (club := Club.objects.filter(invitation=secret).first()):
        return Admission(club)
    raise NotFound(refusals.NO_SUCH_INVITATION)


@transaction.atomic
def accept(*, secret: str, player: Player) -> Club:
    """With an account that exists, whose settings stay. Raises NotFound, Forbidden or Conflict."""
    if player.is_guest:
        raise Forbidden(refusals.GUEST)
    lock_players(player)
    club = lock_row(find(secret).club.pk)
    # It may have been used or withdrawn while this waited for the lock.
    if invitation := find(secret).invitation:
        sending.settle(Invitation.objects.filter(pk=invitation.pk), Invitation.Status.ACCEPTED)
    members.enrol(club, members.membership_of(club, player))
    return club


def decline(invitation: Invitation) -> None:
    sending.settle(Invitation.objects.filter(pk=invitation.pk), Invitation.Status.DECLINED)


def owners(guest: Player) -> list[Player]:
    """Up to two accounts that have verified the invited address."""
    return list(sending.owners_of([guest.email]).filter(is_bot=False).order_by("pk")[:2])


@transaction.atomic
def accept_as_new(*, invitation: Invitation, account: Player, guest: Player | None = None) -> Player:
    """`account` is from `new_account`. It gets what the list says, with the address verified.

    It takes the place of `guest`, or else of the one that held the address. Raises as `accept`, or Invalid.
    """
    listed = invitation.guest
    assert listed is not None
    kept = {name: getattr(listed, name) for name in ("display_name", "search_name", "language", "time_zone")}
    account.email = listed.email
    player = accounts.save_account(account, guest=guest or listed)
    accounts.update(player, email_verified=True, **kept)
    accept(secret=secret_of(invitation), player=player)
    return player


def accept_by_mail(invitation: Invitation) -> Player:
    """For the address's account, or for a new one without a password. Raises as `accept_as_new`."""
    assert invitation.guest is not None
    found = owners(invitation.guest)
    if len(found) > 1:
        raise Conflict(refusals.SHARED_ADDRESS)
    if found and not found[0].is_guest:
        accept(secret=secret_of(invitation), player=found[0])
        return found[0]
    account = accounts.new_account(username=free_username(invitation.guest), password=None)
    return accept_as_new(invitation=invitation, account=account, guest=found[0] if found else None)


def free_username(guest: Player) -> str:
    """From the first name alone, since usernames are public."""
    first = names.folded(guest.display_name.rpartition(",")[2]).partition(" ")[0]
    stem = re.sub("[^a-z0-9]", "", first)[:20]
    try:
        accounts.new_account(username=stem, password=None)
    except Invalid:
        stem = "player"
    similar = Player.objects.filter(username__istartswith=stem).values_list("username", flat=True)
    taken = set(map(str.lower, similar))
    return next(name for number in count(1) if (name := f"{stem}{number if number > 1 else ''}") not in taken)

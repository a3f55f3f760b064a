"""Changing an account's address so that its owner hears of it, and can undo it.

Whoever holds a token or an open tab may change the address. So the verified address that it replaces keeps
two rights for a week: to undo the change, and, unless the password was given, to get the reset links.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.play.notices import calendar
from games.players import accounts
from games.players.models import FormerAddress, Player
from triapon_site.accounts import letters, links

FORMER_ADDRESS_LIFE = timedelta(days=7)
# An intruder may have added a webhook or a browser some time before changing the address.
INTRUSION_MARGIN = timedelta(days=1)


def _password_mark(player: Player) -> str:
    return salted_hmac("former address", player.password, algorithm="sha256").hexdigest()


def note_change(player: Player, new: str, *, has_password: bool) -> None:
    """Call it under the player's lock, while `player` still has the address that `new` replaces."""
    former, guard = player.former_addresses.current(), player.reset_guard()
    if has_password:
        former.filter(is_owners=False).delete()
        former.update(gets_resets=False)
    elif guard and guard.address.lower() == new.lower():
        # Back where it began: the addresses in between keep no rights.
        former.filter(pk__gt=guard.pk).delete()
        return
    is_verified = bool(player.email) and player.email_verified
    if is_verified and has_password and guard and guard.address != player.email:
        # The owner may be turning an intruder out, who must not get a link to undo that.
        letters.send_change(player, new, None)
    elif is_verified:
        now = timezone.now()
        replaced = player.former_addresses.create(
            address=player.email,
            changed_at=now,
            expires_at=now + FORMER_ADDRESS_LIFE,
            gets_resets=not has_password,
            is_owners=guard is None,
            password_mark=_password_mark(player),
        )
        letters.send_change(player, new, replaced)
    elif not has_password and guard is None and (last := former.last()):
        # The address in between was never verified, so the one before it is still the last known to be good.
        former.filter(pk=last.pk).update(gets_resets=True)


def note_reset(player: Player) -> None:
    """The new password is the owner's own, so an undo leaves it."""
    if guard := player.reset_guard():
        player.former_addresses.filter(pk__gt=guard.pk).delete()
        player.former_addresses.filter(pk=guard.pk).update(password_mark=_password_mark(player))


@transaction.atomic
def undo_change(token: str) -> Player:
    """Bring the former address back, and shut out whoever changed it. Raises Invalid."""
    player = accounts.lock_active(links.change_to_undo(token).player)
    # Again under the lock, for the link works once.
    former = links.change_to_undo(token)
    # Later links may be the intruder's. Earlier ones stay, as this one may be.
    player.former_addresses.filter(pk__gte=former.pk).delete()
    player.email, player.email_verified = former.address, True
    player.session_version += 1
    if former.is_owners and former.password_mark != _password_mark(player):
        player.set_unusable_password()
    player.save(update_fields=["email", "email_verified", "session_version", "password"])
    player.tokens.all().delete()
    player.endpoints.filter(created_at__gte=former.changed_at - INTRUSION_MARGIN).delete()
    calendar.renew_feed(player)
    letters.address_verified(player)
    if not player.has_usable_password():
        letters.send_reset(player)
    return player


def forget_expired() -> None:
    # Looking first keeps an idle sweep from taking SQLite's write lock.
    if (expired := FormerAddress.objects.filter(expires_at__lte=timezone.now())).exists():
        expired.delete()

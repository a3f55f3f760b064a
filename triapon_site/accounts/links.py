"""The signed links that prove an address, undo its change, or reset a password."""

from copy import copy
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.utils.crypto import salted_hmac

from games.players.models import FormerAddress, Player
from games.service.problems import Invalid
from games.text.refusals import accounts as refusals

VERIFICATION_LIFE = timedelta(days=7)
_SALT = "verify address"
_UNDO_SALT = "undo address"


def _address_mark(player: Player) -> str:
    """Ties a link to one address without putting the address in it."""
    return salted_hmac(_SALT, player.email.lower(), algorithm="sha256").hexdigest()[:12]


def verification_link(player: Player) -> str:
    token = signing.TimestampSigner(salt=_SALT, sep=".").sign(f"{player.pk}-{_address_mark(player)}")
    return f"{settings.BASE_URL}/verify/{token}"


def player_to_verify(token: str) -> Player:
    """Raises Invalid."""
    try:
        signed = signing.TimestampSigner(salt=_SALT, sep=".").unsign(token, max_age=VERIFICATION_LIFE)
    except signing.BadSignature:
        raise Invalid(refusals.VERIFICATION_EXPIRED) from None
    pk, _, mark = signed.partition("-")
    player = Player.objects.filter(pk=int(pk), is_active=True).first()
    if player is None or mark != _address_mark(player):
        raise Invalid(refusals.VERIFICATION_OUTDATED)
    return player


def undo_link(former: FormerAddress) -> str:
    # With the moment, since a restored backup gives out ids again.
    token = signing.Signer(salt=_UNDO_SALT, sep=".").sign(_change_mark(former))
    return f"{settings.BASE_URL}/undo-address/{token}"


def _change_mark(former: FormerAddress) -> str:
    return f"{former.pk}-{former.changed_at.timestamp():.0f}"


def change_to_undo(token: str) -> FormerAddress:
    """Raises Invalid."""
    try:
        mark = signing.Signer(salt=_UNDO_SALT, sep=".").unsign(token)
    except signing.BadSignature:
        raise Invalid(refusals.UNDO_INCOMPLETE) from None
    former = FormerAddress.objects.current().filter(pk=mark.partition("-")[0], player__is_active=True).first()
    if former is None or mark != _change_mark(former):
        raise Invalid(refusals.UNDO_EXPIRED)
    return former


def _with_reset_address(player: Player) -> Player:
    """Django ties a reset link to `email`. Ours holds for as long as resets go where it was sent."""
    addressee = copy(player)
    addressee.email = player.reset_address()
    return addressee


def reset_link(player: Player) -> str:
    proof = default_token_generator.make_token(_with_reset_address(player))
    return f"{settings.BASE_URL}/reset/{player.pk}-{proof}"


def player_to_reset(token: str) -> Player:
    """Raises Invalid."""
    pk, _, proof = token.partition("-")
    is_id = pk.isascii() and pk.isdigit() and len(pk) < 19
    player = Player.objects.filter(pk=int(pk), is_active=True).first() if is_id else None
    if player is None or not default_token_generator.check_token(_with_reset_address(player), proof):
        raise Invalid(refusals.RESET_EXPIRED)
    return player

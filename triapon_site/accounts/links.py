"""The signed links that prove an address or reset a password."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.utils.crypto import salted_hmac

from games.players.models import Player
from games.service.problems import Invalid

VERIFICATION_LIFE = timedelta(days=7)
_SALT = "verify address"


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
        raise Invalid(
            "this link is incomplete or over a week old: ask for another in your settings"
        ) from None
    pk, _, mark = signed.partition("-")
    player = Player.objects.filter(pk=int(pk), is_active=True).first()
    if player is None or mark != _address_mark(player):
        raise Invalid("this link is for an address that the account no longer has")
    return player


def reset_link(player: Player) -> str:
    return f"{settings.BASE_URL}/reset/{player.pk}-{default_token_generator.make_token(player)}"


def player_to_reset(token: str) -> Player:
    """Raises Invalid."""
    pk, _, proof = token.partition("-")
    is_id = pk.isascii() and pk.isdigit() and len(pk) < 19
    player = Player.objects.filter(pk=int(pk), is_active=True).first() if is_id else None
    if player is None or not default_token_generator.check_token(player, proof):
        raise Invalid("this link has been used or is over a day old: ask for another")
    return player

"""Signing up, and the changes to an account that send mail."""

from typing import Any

from django.db import transaction
from django.db.models.functions import Lower

from games.notifications import preferences
from games.play.personal import note_new_name
from games.players import accounts
from games.players.models import Player
from games.service.limits import Limit
from games.service.problems import Invalid
from triapon_site.accounts import letters, links

SIGN_UPS = Limit("new accounts from this address", 30, 3600)
MAIL_REQUESTS = Limit("requests for mail", 10, 3600)


def sign_up(
    *,
    username: str,
    password: str,
    email: str = "",
    is_bot: bool = False,
    address: str,
    guest: Player | None = None,
) -> Player:
    """`address` is the client's. Raises Invalid or RateLimited."""
    SIGN_UPS.check(address)
    # Hashing the password takes a while, so it stays outside any transaction.
    player = accounts.create_account(
        username=username, password=password, email=email, is_bot=is_bot, guest=guest
    )
    SIGN_UPS.spend(address)
    if guest:
        note_new_name(player)
    if player.email:
        letters.send_verification(player)
    return player


@transaction.atomic
def change_settings(*, player: Player, changes: dict[str, Any]) -> None:
    """`changes` holds fields of SettingsShape. Raises Invalid or RateLimited."""
    changes = dict(changes)
    if "time_zone" in changes:
        changes["time_zone"] = accounts.read_time_zone(changes["time_zone"])
    email = accounts.read_email(changes.pop("email", player.email) or "")
    if email != player.email:
        changes |= {"email": email, "email_verified": False}
    for name, value in changes.items():
        setattr(player, name, value)
    player.save(update_fields=list(changes))
    if "time_zone" in changes:
        preferences.reschedule(player)
    if changes.get("email"):
        ask_to_verify(player)


def ask_to_verify(player: Player) -> None:
    """Raises Invalid or RateLimited."""
    if not player.email:
        raise Invalid("set an email address first")
    MAIL_REQUESTS.spend(f"player {player.pk}")
    letters.send_verification(player)


@transaction.atomic
def verify_address(token: str) -> Player:
    """Raises Invalid."""
    player = links.player_to_verify(token)
    Player.objects.filter(pk=player.pk, email=player.email).update(email_verified=True)
    letters.address_verified(player)
    return player


def change_password(*, player: Player, old: str, new: str) -> None:
    """Raises Forbidden, Invalid or RateLimited."""
    accounts.confirm_password(player=player, password=old)
    accounts.set_password(player=player, password=new)


def ask_for_reset(*, email: str, address: str) -> None:
    """Says nothing of whether the address is known. Raises Invalid or RateLimited."""
    MAIL_REQUESTS.spend(address)
    known = Player.objects.alias(lower=Lower("email")).filter(lower=accounts.read_email(email).lower())
    for player in known.filter(is_active=True, email_verified=True):
        letters.send_reset(player)


def reset_password(*, token: str, password: str) -> Player:
    """Also revokes every token, as whoever had the old password may have made one. Raises Invalid."""
    player = links.player_to_reset(token)
    accounts.set_password(player=player, password=password)
    player.tokens.all().delete()
    return player

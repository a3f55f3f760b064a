"""Signing up, and the changes to an account that send mail."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Lower

from games.notifications import preferences
from games.play.user_data import note_new_name
from games.players import accounts, names
from games.players.models import FormerAddress, Player
from games.service.limits import Limit
from games.service.problems import Invalid
from games.text.refusals import accounts as refusals
from triapon_site.accounts import addresses, admission, letters, links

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
    invitation: str = "",
    language: str = "",
    display_name: str = "",
) -> Player:
    """`address` is the client's. Raises Invalid, Forbidden, Unauthenticated or RateLimited."""
    SIGN_UPS.check(address)
    if guest is None:
        admission.require(invitation)
    new = accounts.new_account(username=username, password=password, email=email, is_bot=is_bot)
    given = {"language": language, "display_name": display_name}
    chosen = _read({name: value for name, value in given.items() if value})
    with transaction.atomic():
        if guest and (guest := accounts.lock_active(guest)).email != new.email:
            addresses.note_change(guest, new.email, has_password=True)
        player = accounts.save_account(new, guest=guest)
        accounts.update(player, **chosen)
        if player.email and not player.email_verified:
            letters.send_verification(player)
    SIGN_UPS.spend(address)
    if guest:
        note_new_name(player)
    return player


def _read(typed: dict[str, Any]) -> dict[str, Any]:
    """Settings as they are stored. Raises Invalid."""
    stored = dict(typed)
    if "time_zone" in typed:
        stored["time_zone"] = accounts.read_time_zone(typed["time_zone"])
    if "language" in typed:
        stored["language"] = accounts.read_language(typed["language"])
    if "display_name" in typed:
        name = names.read_display_name(typed["display_name"])
        stored |= {"display_name": name, "search_name": names.folded(name)}
    return stored


def change_settings(*, player: Player, changes: dict[str, Any]) -> None:
    """`changes` may hold a `password`. Raises Invalid, Forbidden, Unauthenticated or RateLimited."""
    changes = _read(changes)
    password = changes.pop("password", None)
    is_renamed = changes.get("display_name", player.display_name) != player.display_name
    email = changes.pop("email", player.email) or ""
    # The stored address is not read again: one that would be refused today must not block other settings.
    is_new = email != player.email and (email := accounts.read_email(email)) != player.email
    has_password = bool(is_new and password and player.has_usable_password())
    if has_password:
        accounts.confirm_password(player=player, password=password)
    with transaction.atomic():
        if is_new:
            _change_address(player, email, has_password=has_password)
        accounts.update(player, **changes)
        if "time_zone" in changes:
            preferences.reschedule(player)
    if is_renamed:
        note_new_name(player)


def _change_address(player: Player, email: str, *, has_password: bool) -> None:
    present = accounts.lock_active(player)
    if present.email == email:
        player.email, player.email_verified = email, present.email_verified
        return
    addresses.note_change(present, email, has_password=has_password)
    accounts.update(player, email=email, email_verified=False)
    if email:
        ask_to_verify(player)


def ask_to_verify(player: Player) -> None:
    """Raises Invalid or RateLimited."""
    if not accounts.read_email(player.email):
        raise Invalid(refusals.EMAIL_MISSING)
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
    if not (email := accounts.read_email(email).lower()):
        return
    former = FormerAddress.objects.current().filter(gets_resets=True, address__iexact=email)
    # The ids are read first, so that each side of the OR can use its index.
    known = Q(lower=email) | Q(pk__in=list(former.values_list("player", flat=True)))
    for player in Player.objects.alias(lower=Lower("email")).filter(known, is_active=True):
        letters.send_reset(player)


def reset_password(*, token: str, password: str) -> Player:
    """Also revokes every token, as whoever had the old password may have made one. Raises Invalid."""
    player = links.player_to_reset(token)
    accounts.set_password(player=player, password=password)
    player.tokens.all().delete()
    addresses.note_reset(player)
    return player

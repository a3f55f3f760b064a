"""Making accounts and changing them."""

import re
from functools import cache
from zoneinfo import available_timezones

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction

from games.engine.errors import quoted
from games.players.models import Player
from games.service.ids import new_id
from games.service.limits import Limit
from games.service.problems import Forbidden, Invalid, NotFound, Unauthenticated

MAX_PASSWORD_LENGTH = 256
FAILURES_BY_NAME = Limit("failed sign-ins", 10, 600)
FAILURES_BY_ADDRESS = Limit("failed sign-ins from this address", 50, 600)

_USERNAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,29}")
_RESERVED = re.compile(r"open|me|invite|(guest|deleted)-.*", re.IGNORECASE)


def find_player(name: str) -> Player:
    """Raises NotFound."""
    player = Player.objects.named(name).filter(is_active=True).select_related("standing").first()
    if player is None:
        raise NotFound(f"there is no player called {quoted(name)}")
    return player


def lock_active(player: Player) -> Player:
    """The account as it is now, safe from deletion until the transaction ends. Raises Unauthenticated."""
    # A key lock would block the notices that moves write.
    found = Player.objects.select_for_update(no_key=True).filter(pk=player.pk, is_active=True).first()
    if found is None:
        raise Unauthenticated("this account is closed")
    return found


def create_account(
    *, username: str, password: str | None, email: str = "", is_bot: bool = False, guest: Player | None = None
) -> Player:
    """A new account, or `guest` made into one, games and all. Raises Invalid."""
    username = username.strip()
    if not _USERNAME.fullmatch(username):
        raise Invalid("a username is up to 30 letters, digits, dots, hyphens or underscores, without accents")
    if _RESERVED.fullmatch(username):
        raise Invalid(f"the name {username} is reserved: choose another")
    player = Player.objects.get(pk=guest.pk) if guest else Player()
    player.username, player.email = username, read_email(email)
    player.is_bot, player.is_guest = is_bot, False
    if password is not None:
        _check_password(player, password)
    player.set_password(password)
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError:
        raise Invalid(f"the name {username} is taken: choose another") from None
    return player


def create_guest() -> Player:
    """An account without a password, which lasts as long as its browser session."""
    guest = Player(username=f"guest-{new_id().lower()}", is_guest=True)
    guest.set_unusable_password()
    guest.save()
    return guest


def authenticate(*, username: str, password: str, address: str) -> Player:
    """Raises Unauthenticated or RateLimited."""
    # Counted by name and address together, so that a stranger cannot lock a player out of their games.
    attempt = f"{username.strip().lower()} {address}"
    FAILURES_BY_NAME.check(attempt)
    FAILURES_BY_ADDRESS.check(address)
    player = Player.objects.named(username).filter(is_active=True).first()
    if player and player.check_password(password):
        return player
    FAILURES_BY_NAME.spend(attempt)
    FAILURES_BY_ADDRESS.spend(address)
    raise Unauthenticated("the username or the password is wrong")


def confirm_password(*, player: Player, password: str) -> None:
    """For a step that a stolen token alone must not allow. Raises Forbidden or RateLimited."""
    FAILURES_BY_NAME.check(player.pk)
    if not player.check_password(password):
        FAILURES_BY_NAME.spend(player.pk)
        raise Forbidden("this needs your present password, and that is not it")


def set_password(*, player: Player, password: str) -> None:
    """Raises Invalid."""
    _check_password(player, password)
    player.set_password(password)
    player.save(update_fields=["password"])


def _check_password(player: Player, password: str) -> None:
    if len(password) > MAX_PASSWORD_LENGTH:
        raise Invalid(f"a password has at most {MAX_PASSWORD_LENGTH} characters")
    try:
        validate_password(password, player)
    except ValidationError as error:
        raise Invalid(" ".join(error.messages)) from None


def read_email(text: str) -> str:
    """An address, or nothing. Raises Invalid."""
    address = Player.objects.normalize_email(text.strip())
    if address:
        try:
            validate_email(address)
        except ValidationError:
            raise Invalid(f"{quoted(address)} is not an email address") from None
        if len(address) > 254:
            raise Invalid("an email address has at most 254 characters")
    return address


@cache
def time_zones() -> dict[str, str]:
    """Every zone's name, by its lower-case form."""
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime", "Factory"})}


def read_time_zone(text: str) -> str:
    """Raises Invalid."""
    if name := time_zones().get(text.strip().lower().replace(" ", "_")):
        return name
    raise Invalid(f"{quoted(text)} is not a time zone: write one such as Europe/Zurich")

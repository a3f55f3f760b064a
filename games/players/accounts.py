"""Making accounts and changing them."""

import re
from contextlib import suppress
from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.utils.translation import get_language_info

from games.engine.errors import quoted
from games.players.addresses import read_email as read_email
from games.players.models import Player
from games.players.names import folded
from games.service.ids import new_id
from games.service.limits import Limit
from games.service.problems import Conflict, Forbidden, Invalid, NotFound, Unauthenticated
from games.text import one_of, paragraph
from games.text.refusals import accounts as refusals
from games.text.refusals import players as player_refusals
from games.text.refusals import staff as staff_refusals

MAX_PASSWORD_LENGTH = 256
MAX_ACCOUNTS_TRIED = 6
FAILURES_BY_NAME = Limit("failed sign-ins", 10, 600)
FAILURES_BY_ADDRESS = Limit("failed sign-ins from this address", 50, 600)

_USERNAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,29}")
_RESERVED = re.compile(r"open|me|invite|(guest|deleted)-.*", re.IGNORECASE)


def find_player(name: str) -> Player:
    """Raises NotFound."""
    player = Player.objects.named(name).filter(is_active=True).select_related("standing").first()
    if player is None:
        raise NotFound(player_refusals.UNKNOWN(name=quoted(name)))
    return player


def search_players(start: str) -> QuerySet[Player]:
    """By the start of either name, whatever its case and accents; no guests. Each has `lower` to sort by."""
    players = Player.objects.filter(is_active=True, is_guest=False).select_related("standing")
    start = folded(start.removeprefix("@"))
    matches = Q(lower__startswith=start) | Q(search_name__startswith=start)
    return players.annotate(lower=Lower("username")).filter(matches if start else Q(pk=None))


def _closed() -> Unauthenticated:
    return Unauthenticated(refusals.CLOSED_OR_SIGNED_OUT)


def _unchanged(player: Player) -> QuerySet[Player]:
    """The account, unless it was deleted or its sessions were ended after `player` was read."""
    return Player.objects.filter(pk=player.pk, is_active=True, session_version=player.session_version)


def lock_active(player: Player) -> Player:
    """The account as it is now, safe from deletion until the transaction ends. Raises Unauthenticated."""
    # A key lock would block the notices that moves write.
    found = _unchanged(player).select_for_update(no_key=True).first()
    if found is None:
        raise _closed()
    return found


def update(player: Player, **fields: object) -> None:
    """Unlike `save`, it writes nothing back into an account just deleted. Raises Unauthenticated."""
    if fields and not _unchanged(player).update(**fields):
        raise _closed()
    for name, value in fields.items():
        setattr(player, name, value)


def new_account(*, username: str, password: str | None, email: str = "", is_bot: bool = False) -> Player:
    """Checked, but not saved. Hashing takes a while, so call it outside any transaction. Raises Invalid."""
    username = username.strip()
    if not _USERNAME.fullmatch(username):
        raise Invalid(refusals.USERNAME_MALFORMED)
    if _RESERVED.fullmatch(username):
        raise Invalid(refusals.USERNAME_RESERVED(name=username))
    player = Player(username=username, email=read_email(email), is_bot=is_bot)
    if password is not None:
        _check_password(player, password)
    player.set_password(password)
    return player


def save_account(new: Player, *, guest: Player | None = None) -> Player:
    """Save `new`, or make `guest` into it, games and all. Raises Invalid or Unauthenticated."""
    try:
        with transaction.atomic():
            if guest is None:
                new.save()
                return new
            player = lock_active(guest)
            if not player.is_guest:
                raise Invalid(refusals.JUST_SIGNED_UP(name=player.username))
            is_verified = player.email_verified and player.email == new.email
            fields = {name: getattr(new, name) for name in ("username", "password", "email", "is_bot")}
            update(player, **fields, is_guest=False, email_verified=is_verified)
            return player
    except IntegrityError:
        raise Invalid(refusals.USERNAME_TAKEN(name=new.username)) from None


def create_account(
    *, username: str, password: str | None, email: str = "", is_bot: bool = False, guest: Player | None = None
) -> Player:
    """A new account, or `guest` made into one. Raises Invalid or Unauthenticated."""
    new = new_account(username=username, password=password, email=email, is_bot=is_bot)
    return save_account(new, guest=guest)


def create_guest(*, language: str = settings.LANGUAGE_CODE) -> Player:
    """An account without a password, which lasts as long as its browser session."""
    guest = Player(username=f"guest-{new_id().lower()}", is_guest=True, language=language)
    guest.set_unusable_password()
    guest.save()
    return guest


class Banned(Unauthenticated):
    """The password was right."""


def _claimants(name: str) -> QuerySet[Player]:
    """The account with this username, or those with this address, which a family may share."""
    not_closed = Q(is_active=True) | Q(ban__isnull=False)
    if "@" not in name:
        return Player.objects.named(name).filter(not_closed)
    with suppress(Invalid):
        name = read_email(name)
    found = Player.objects.alias(lower=Lower("email")).filter(not_closed, lower=name.lower())
    # Anybody can claim an address, and each claim costs a hash.
    return found.order_by("-email_verified", "pk")[:MAX_ACCOUNTS_TRIED]


def _accounts_opened_by(username: str, password: str, address: str) -> list[Player]:
    """One or more, banned or not. Raises Unauthenticated or RateLimited."""
    # Counted by name and address together, so that a stranger cannot lock a player out of their games.
    attempt = f"{username.strip().lower()} {address}"
    FAILURES_BY_NAME.check(attempt)
    FAILURES_BY_ADDRESS.check(address)
    claimants = list(_claimants(username))
    if matches := [player for player in claimants if player.check_password(password)]:
        return matches
    if not claimants:
        # A quick refusal would tell that nobody here has this email address.
        make_password(password)
    FAILURES_BY_NAME.spend(attempt)
    FAILURES_BY_ADDRESS.spend(address)
    raise Unauthenticated(refusals.WRONG_CREDENTIALS)


def authenticate(*, username: str, password: str, address: str) -> Player:
    """`username` may be an email address. Raises Unauthenticated or RateLimited."""
    matches = _accounts_opened_by(username, password, address)
    admitted = [player for player in matches if player.is_active]
    if len(admitted) == 1:
        return admitted[0]
    if admitted:
        raise Unauthenticated(refusals.SHARED_ADDRESS)
    # No mail goes to a banned account, so this is where its owner learns why.
    why = matches[0].ban.reason
    raise Banned(staff_refusals.BANNED_BECAUSE(reason=why) if why else staff_refusals.BANNED)


def authenticate_banned(*, username: str, password: str, address: str) -> Player:
    """For the two things that a ban leaves: a download of one's data, and its deletion.

    Raises Unauthenticated, Conflict or RateLimited.
    """
    player, *others = _accounts_opened_by(username, password, address)
    if others:
        raise Unauthenticated(refusals.SHARED_ADDRESS)
    if player.is_active:
        raise Conflict(staff_refusals.NOT_BANNED)
    return player


def confirm_password(*, player: Player, password: str) -> None:
    """For a step that a stolen token alone must not allow. Raises Forbidden or RateLimited."""
    FAILURES_BY_NAME.check(player.pk)
    if not player.check_password(password):
        FAILURES_BY_NAME.spend(player.pk)
        raise Forbidden(refusals.WRONG_PASSWORD)


def set_password(*, player: Player, password: str) -> None:
    """Raises Invalid or Unauthenticated."""
    _check_password(player, password)
    update(player, password=make_password(password))


def _check_password(player: Player, password: str) -> None:
    if len(password) > MAX_PASSWORD_LENGTH:
        raise Invalid(refusals.PASSWORD_TOO_LONG(most=MAX_PASSWORD_LENGTH))
    try:
        validate_password(password, player)
    except ValidationError as error:
        # Django has translated these.
        raise Invalid(refusals.PASSWORD_WEAK(reasons=paragraph(*error.messages))) from None


@cache
def time_zones() -> dict[str, str]:
    """Every zone's name, by its lower-case form."""
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime", "Factory"})}


def read_time_zone(text: str) -> str:
    """Raises Invalid."""
    if name := time_zones().get(text.strip().lower().replace(" ", "_")):
        return name
    raise Invalid(refusals.UNKNOWN_TIME_ZONE(text=quoted(text)))


def read_language(text: str) -> str:
    """A code such as `de` or `de-CH`, or a language's name, in English or in itself. Raises Invalid."""
    wanted = folded(text)
    for code, own_name in settings.LANGUAGES:
        names = (folded(own_name), get_language_info(code)["name"].lower())
        if wanted in names or re.fullmatch(rf"{code}([-_]\w+)*", wanted):
            return code
    raise Invalid(refusals.UNKNOWN_LANGUAGE(text=quoted(text), codes=one_of(dict(settings.LANGUAGES))))

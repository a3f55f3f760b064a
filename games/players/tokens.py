"""API tokens: shown once, stored hashed, revocable, and limited in scope and time if asked."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from games.players.models import Player, Token
from games.service.problems import Forbidden, Invalid, NotFound
from games.text.refusals import accounts as refusals
from games.text.refusals import tokens as token_refusals

MAX_TOKENS = 200
_USE_PRECISION = timedelta(hours=1)


def _digest(secret: str) -> str:
    # The secret is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _check_limits(token: Token, maker: Token | None) -> None:
    if not token.granted:
        raise Invalid(token_refusals.NO_SCOPES(scopes=Token.Scope.values))
    if token.has_expired:
        raise Invalid(token_refusals.EXPIRY_PAST)
    if maker is None:
        return
    if not set(token.granted) <= set(maker.granted):
        raise Forbidden(token_refusals.WIDER(scopes=maker.granted))
    if maker.expires_at and (token.expires_at is None or token.expires_at > maker.expires_at):
        raise Forbidden(token_refusals.OUTLIVES)


def issue_token(
    *,
    player: Player,
    name: str = "",
    scopes: Collection[str] | None = None,
    expires_at: datetime | None = None,
    maker: Token | None = None,
) -> tuple[Token, str]:
    """The token and its secret. It cannot exceed `maker`, the token that asks. Raises Invalid or Forbidden.

    Past MAX_TOKENS another goes, so signing in always works: one that has expired, else one never used, else
    the longest unused.
    """
    secret = f"tri_{secrets.token_urlsafe(32)}"
    chosen = None if scopes is None else [scope for scope in Token.Scope.values if scope in scopes]
    token = Token(player=player, digest=_digest(secret), name=name, scopes=chosen, expires_at=expires_at)
    _check_limits(token, maker)
    token.save()
    others = player.tokens.exclude(pk=token.pk)
    by_use = others.order_by(F("used_at").desc(nulls_last=True), "-pk").only("player", "expires_at")
    held = [other.pk for other in sorted(by_use, key=lambda other: other.has_expired)]
    if len(held) >= MAX_TOKENS // 2:
        # `used_at` is good to the hour, which would not tell a token in use from many that came after it.
        others.filter(notes_next_use=False).update(notes_next_use=True)
        others.filter(pk__in=held[MAX_TOKENS - 1 :]).delete()
    return token, secret


def valid_tokens() -> QuerySet[Token]:
    """Those that `find_token` accepts."""
    return Token.objects.filter(player__is_active=True).exclude(expires_at__lte=timezone.now())


def is_expired(secret: str) -> bool:
    return Token.objects.filter(digest=_digest(secret), expires_at__lte=timezone.now()).exists()


def find_token(secret: str) -> Token | None:
    try:
        token = Token.objects.select_related("player").get(digest=_digest(secret))
    except Token.DoesNotExist:
        return None
    if token.has_expired:
        return None
    now = timezone.now()
    if token.used_at is None or token.notes_next_use or now - token.used_at > _USE_PRECISION:
        Token.objects.filter(pk=token.pk).update(used_at=now, notes_next_use=False)
    return token if token.player.is_active else None


def revoke_token(*, player: Player, token_id: int) -> None:
    """Raises NotFound."""
    if not player.tokens.filter(pk=token_id).delete()[0]:
        raise NotFound(refusals.NO_SUCH_TOKEN)

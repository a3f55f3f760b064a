"""API tokens: shown once, stored hashed, revocable."""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games.players.models import Player, Token
from games.service.problems import NotFound
from games.text.refusals import accounts as refusals

MAX_TOKENS = 200
_USE_PRECISION = timedelta(hours=1)


def _digest(secret: str) -> str:
    # The secret is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(*, player: Player, name: str = "") -> tuple[Token, str]:
    """The token and its secret.

    Past MAX_TOKENS another goes, so signing in always works: one never used, else the longest unused.
    """
    secret = f"tri_{secrets.token_urlsafe(32)}"
    token = Token.objects.create(player=player, digest=_digest(secret), name=name)
    others = player.tokens.exclude(pk=token.pk)
    held = list(others.order_by(F("used_at").desc(nulls_last=True), "-pk").values_list("pk", flat=True))
    if len(held) >= MAX_TOKENS // 2:
        # `used_at` is good to the hour, which would not tell a token in use from many that came after it.
        others.filter(notes_next_use=False).update(notes_next_use=True)
        others.filter(pk__in=held[MAX_TOKENS - 1 :]).delete()
    return token, secret


def find_token(secret: str) -> Token | None:
    try:
        token = Token.objects.select_related("player").get(digest=_digest(secret))
    except Token.DoesNotExist:
        return None
    now = timezone.now()
    if token.used_at is None or token.notes_next_use or now - token.used_at > _USE_PRECISION:
        Token.objects.filter(pk=token.pk).update(used_at=now, notes_next_use=False)
    return token if token.player.is_active else None


def revoke_token(*, player: Player, token_id: int) -> None:
    """Raises NotFound."""
    if not player.tokens.filter(pk=token_id).delete()[0]:
        raise NotFound(refusals.NO_SUCH_TOKEN)

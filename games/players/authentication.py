"""Who is asking: a bearer token for programs, the session for the site's own pages."""

from typing import Any

from django.http import HttpRequest
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.request import Request

from games.players import languages
from games.players.models import Player, Token
from games.players.scopes import scopes_for
from games.players.tokens import find_token, is_expired
from games.service.problems import Forbidden, Unauthenticated
from games.text import one_of
from games.text.refusals import accounts as refusals
from games.text.refusals import tokens as token_refusals


def bearer_secret(request: HttpRequest) -> str:
    """Empty if the request has none."""
    scheme, _, secret = str(request.META.get("HTTP_AUTHORIZATION", "")).strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def _require_scope(token: Token, request: Request) -> None:
    if token.scopes is None:
        return
    match, method = request.resolver_match, str(request.method)
    assert match is not None
    # Any token may revoke itself.
    if match.url_name == "api-token" and match.kwargs["token_id"] in ("current", str(token.pk)):
        return
    enough = scopes_for(method, match.route)
    if not enough:
        raise Forbidden(token_refusals.NEEDS_ALL)
    if set(enough).isdisjoint(token.scopes):
        raise Forbidden(token_refusals.OUT_OF_SCOPE(scopes=one_of(enough)))


class BearerAuthentication(BaseAuthentication):
    """It checks the scope too, so that no view can leave that out by naming permissions of its own."""

    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        if not (secret := bearer_secret(request)):
            return None
        token = find_token(secret)
        if token is None:
            raise Unauthenticated(token_refusals.EXPIRED if is_expired(secret) else refusals.TOKEN_REVOKED)
        languages.activate_for_api(request, token.player)
        _require_scope(token, request)
        return token.player, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        about = "From `POST /tokens`. Outside the token's `scopes` the answer is 403."
        return {"type": "http", "scheme": "bearer", "description": about}


class PageAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        if player := viewer(request._request):
            languages.activate_for_api(request, player)
        return super().authenticate(request)


class PageScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "games.players.authentication.PageAuthentication"


def viewer(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def signed_in(request: HttpRequest) -> Player:
    """Raises Unauthenticated."""
    if player := viewer(request):
        return player
    raise Unauthenticated(refusals.SIGN_IN_FIRST)

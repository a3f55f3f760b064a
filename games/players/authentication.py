"""Who is asking: a bearer token for programs, the session for the site's own pages."""

from django.http import HttpRequest
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from games.players.models import Player, Token
from games.players.tokens import find_token
from games.service.problems import Unauthenticated
from games.text.refusals import accounts as refusals


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if scheme.lower() != "bearer" or not secret:
            return None
        token = find_token(secret.strip())
        if token is None:
            raise Unauthenticated(refusals.TOKEN_REVOKED)
        return token.player, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def viewer(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def signed_in(request: HttpRequest) -> Player:
    """Raises Unauthenticated."""
    if player := viewer(request):
        return player
    raise Unauthenticated(refusals.SIGN_IN_FIRST)

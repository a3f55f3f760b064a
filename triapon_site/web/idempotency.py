"""A form that is sent twice, or a request with an `Idempotency-Key`, acts once and gets the first answer.

A form needs nothing but `{% csrf_token %}`. Django masks that token anew for each page, so the token and the
fields together name one submission. js/forms.js adds `once`, which is also new after the Back button.

This stands outside the session's middleware, so that a repeat gets the first answer's cookies: a visitor's
two taps end as one guest, whichever answer the browser takes.
"""

import hashlib
import logging
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH

from games.players.authentication import bearer_secret
from games.players.tokens import find_token
from games.service.api.handler import as_problem
from games.service.api.routes import API_PREFIX, Responder
from games.service.api.schema import MAX_KEY_LENGTH
from games.service.limits import REQUESTS, client_address
from games.service.problems import Invalid
from games.service.repeats import Claim
from games.text.refusals import requests
from triapon_site.web.errors import refusal

logger = logging.getLogger(__name__)

FORM_LIFE = timedelta(hours=1)
KEY_LIFE = timedelta(hours=24)
_CSRF_FIELD = "csrfmiddlewaretoken"
# Nothing was done, and the same request may fare better later.
_TURNED_AWAY = (401, 403, 429, 503)


def _form_claim(request: HttpRequest) -> Claim | None:
    token = request.POST.get(_CSRF_FIELD, "")
    # A shorter token is the cookie's own, and so the same on every page.
    showing = request.POST.get("once") or (token if len(token) == CSRF_TOKEN_LENGTH else "")
    if not showing:
        return None
    REQUESTS.spend(f"repeatable {client_address(request)}")
    fields = sorted(field for field in request.POST.lists() if field[0] != _CSRF_FIELD)
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, hashlib.sha256(upload.read()).hexdigest()))
            upload.seek(0)
    return Claim(["form", showing, request.get_full_path(), fields, files], [], FORM_LIFE)


def _api_claim(request: HttpRequest) -> Claim | None:
    key = request.headers.get("Idempotency-Key", "").strip().strip('"')
    if not key:
        return None
    if len(key) > MAX_KEY_LENGTH:
        raise Invalid(requests.KEY_TOO_LONG(most=MAX_KEY_LENGTH))
    secret = bearer_secret(request)
    token = find_token(secret) if secret else None
    if secret and token is None:
        return None
    REQUESTS.spend(f"repeatable {token.player_id if token else client_address(request)}")
    content = [request.method, request.get_full_path_info(), hashlib.sha256(request.body).hexdigest()]
    # Callers with no name cannot be told apart, so their keys must not collide.
    caller = secret or request.COOKIES.get(settings.SESSION_COOKIE_NAME) or content
    return Claim(["api", key, caller], content, KEY_LIFE)


def _claim(request: HttpRequest) -> Claim | None:
    """Raises Invalid or RateLimited."""
    if request.method not in ("POST", "PUT", "PATCH", "DELETE"):
        return None
    return _api_claim(request) if request.path_info.startswith(API_PREFIX) else _form_claim(request)


def _browser(cookies: dict[str, str]) -> list[str]:
    return [cookies.get(name, "") for name in (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)]


def _is_same_browser(request: HttpRequest, answer: dict[str, Any]) -> bool:
    """As it was before the first answer, or after. Else a forged form could plant a session in another."""
    after = answer["sent"] | {name: value for name, (value, _) in answer["cookies"].items()}
    return _browser(request.COOKIES) in (_browser(answer["sent"]), _browser(after))


def _packed(request: HttpRequest, response: HttpResponse) -> dict[str, Any]:
    return {
        "sent": request.COOKIES,
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": {name: (cookie.value, dict(cookie)) for name, cookie in response.cookies.items()},
        "body": response.content.decode("latin-1"),
    }


def _replayed(request: HttpRequest, answer: dict[str, Any]) -> HttpResponse:
    headers = answer["headers"] | {"Idempotent-Replayed": "true"}
    response = HttpResponse(answer["body"].encode("latin-1"), status=answer["status"], headers=headers)
    for name, (value, attributes) in answer["cookies"].items():
        # A cookie that has changed since is not put back.
        if request.COOKIES.get(name) == answer["sent"].get(name):
            response.cookies[name] = value
            response.cookies[name].update(attributes)
    return response


def _settle(claim: Claim, request: HttpRequest, response: HttpResponseBase) -> None:
    is_final = response.status_code not in _TURNED_AWAY and "Retry-After" not in response
    # Even a refused form may have made a guest.
    is_kept = is_final or settings.SESSION_COOKIE_NAME in response.cookies
    try:
        if is_kept and isinstance(response, HttpResponse):
            claim.keep(_packed(request, response))
        else:
            claim.release()
    except Error as error:
        # The work is done, so its answer must still go out.
        logger.error("An answer could not be kept for its repeats: %s", error)


def act_once(get_response: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            claim = _claim(request)
            first = claim.take() if claim else None
        except Exception as error:
            if (problem := as_problem(error)) is None:
                raise
            return refusal(request, problem)
        if first and (request.path_info.startswith(API_PREFIX) or _is_same_browser(request, first)):
            return _replayed(request, first)
        response = get_response(request)
        if claim and not first:
            _settle(claim, request, response)
        return response

    return middleware

"""Probes are answered first, so that they need neither the site's name nor https."""

import threading
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit
from wsgiref.util import setup_testing_defaults

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponseBase, JsonResponse

from games.service.api.handler import problem_response
from games.service.api.routes import Responder
from games.service.models import Heartbeat
from games.service.problems import Unavailable
from triapon_site.operations.monitoring import checks, metrics

FRESH_SECONDS = 1
_PATIENCE_SECONDS = 5


def _health() -> HttpResponseBase:
    # Moves are accepted without Redis or a worker, so only the database counts.
    try:
        Heartbeat.objects.exists()
    except Error:
        return problem_response(Unavailable("the database is not answering", retry_after=2))
    return JsonResponse({"status": "ok"})


class _Readiness:
    """Anybody may ask, so one request at a time runs the checks, and the others get the last answer."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._troubles: list[str] | None = None
        self._checked_at = 0.0
        self._running_since: float | None = None

    def troubles(self) -> list[str]:
        # Only the first answer is waited for, or callers would pile up behind a Redis that hangs.
        if self._lock.acquire(timeout=_PATIENCE_SECONDS if self._troubles is None else 0):
            try:
                if not 0 <= time.time() - self._checked_at < FRESH_SECONDS:
                    self._running_since = time.time()
                    self._troubles = [finding.name for finding in checks.run() if not finding.is_well]
                    self._checked_at = time.time()
            finally:
                self._running_since = None
                self._lock.release()
        since = self._running_since
        if self._troubles is None or (since and time.time() - since > _PATIENCE_SECONDS):
            return [*(self._troubles or ()), "slow"]
        return self._troubles

    def answer(self) -> HttpResponseBase:
        troubles = self.troubles()
        body = {"status": "unwell", "troubles": troubles} if troubles else {"status": "ok"}
        return JsonResponse(body, status=503 if troubles else 200, headers={"Cache-Control": "no-store"})


def answer_probes(get_response: Responder) -> Responder:
    readiness = _Readiness()

    def middleware(request: HttpRequest) -> HttpResponseBase:
        path = request.path_info.rstrip("/")
        if path == "/healthz":
            return _health()
        if path == "/readyz":
            return readiness.answer()
        return metrics.answer(request) if path == "/metrics" else get_response(request)

    return middleware


def can_serve(application: Callable[..., Any]) -> bool:
    """Whether Django's WSGI `application` answers an ordinary request, through all its middleware."""
    # A process that real requests keep killing would pass the trial below in each of its short lives.
    if any(name.startswith("web") for name in checks.dying_children(timedelta(seconds=30))):
        return False
    base = urlsplit(settings.BASE_URL)
    environ: dict[str, Any] = {
        "PATH_INFO": "/api/v1/lobby",
        "QUERY_STRING": "limit=1",
        "HTTP_HOST": "localhost",
        "REMOTE_ADDR": "heartbeat",
        "wsgi.url_scheme": base.scheme,
        metrics.OWN_REQUEST: True,
    }
    setup_testing_defaults(environ)
    statuses: list[str] = []
    application(environ, lambda status, headers: statuses.append(status)).close()
    return not statuses[0].startswith("5")

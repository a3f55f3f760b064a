"""Prometheus metrics, for the operator alone, and the log of requests."""

import logging
import time
from collections.abc import Iterator

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.crypto import constant_time_compare
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily

from games.notifications.delivery.upkeep import oldest_unsent_age
from games.players.tokens import find_token
from games.service import problems, queueing
from games.service.api.handler import problem_response
from games.service.api.routes import Responder
from triapon_site.operations.monitoring import checks
from triapon_site.operations.monitoring.timings import Timings

logger = logging.getLogger("triapon.requests")

_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"}
_REQUESTS = Timings()
# In the WSGI environment of the web's request to itself, which is neither counted nor logged.
OWN_REQUEST = "triapon.own_request"


def time_requests(get_response: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        start = time.perf_counter()
        response = get_response(request)
        if OWN_REQUEST in request.META:
            return response
        seconds = time.perf_counter() - start
        # The route's pattern, never the path, which may hold a secret and has no end of values.
        route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
        method = request.method if request.method in _METHODS else "other"
        _REQUESTS.observe(method, route, response.status_code, seconds)
        if logger.isEnabledFor(logging.INFO):
            fields = {
                "method": method,
                "route": route,
                "status": response.status_code,
                "ms": round(seconds * 1000),
            }
            logger.info("request", extra={"fields": fields})
        return response

    return middleware


class _State:
    """Read afresh for each scrape, so every web process gives the same answer."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        troubles = GaugeMetricFamily("triapon_trouble", "Whether the check fails.", labels=["check"])
        findings = checks.run()
        for finding in findings:
            troubles.add_metric([finding.name], not finding.is_well)
        yield troubles
        yield GaugeMetricFamily(
            "triapon_ready", "Whether every check passes.", all(f.is_well for f in findings)
        )
        yield GaugeMetricFamily("triapon_disk_free_bytes", "In the data folder.", checks.free_bytes())
        lengths = queueing.lengths()
        yield GaugeMetricFamily("triapon_broker_up", "Whether the broker answers.", lengths is not None)
        queues = GaugeMetricFamily("triapon_queue_length", "Tasks waiting in the broker.", labels=["queue"])
        for queue, length in (lengths or {}).items():
            queues.add_metric([queue], length)
        yield queues
        waits = {
            "oldest_unsent_notice": ("How long it has been due.", oldest_unsent_age()),
            "oldest_waiting_bot": ("Since its turn came.", checks.longest_bot_wait()),
            "oldest_overdue_deadline": ("Since the clock ran out.", checks.longest_overdue()),
        }
        for name, (about, span) in waits.items():
            yield GaugeMetricFamily(f"triapon_{name}_seconds", about, span.total_seconds())
        moments = {
            "sweep": ("When a sweep last ended.", checks.heart().swept_at),
            "backup": ("When a backup was last made.", checks.heart().backed_up_at),
        }
        for name, (about, at) in moments.items():
            yield GaugeMetricFamily(
                f"triapon_last_{name}_timestamp_seconds", about, at.timestamp() if at else 0
            )


def _require_operator(request: HttpRequest) -> None:
    secret = request.headers.get("Authorization", "").partition(" ")[2].strip()
    if settings.METRICS_TOKEN and constant_time_compare(secret, settings.METRICS_TOKEN):
        return
    token = find_token(secret)
    if token is None:
        raise problems.Unauthenticated("send TRIAPON_METRICS_TOKEN, or an admin's token, as a bearer token")
    if not token.player.is_staff:
        raise problems.Forbidden("the metrics are for the site's operator")


def answer(request: HttpRequest) -> HttpResponse:
    registry = CollectorRegistry()
    registry.register(_State())
    registry.register(_REQUESTS)
    try:
        _require_operator(request)
        return HttpResponse(
            generate_latest(registry), content_type="text/plain; version=0.0.4; charset=utf-8"
        )
    except problems.Problem as problem:
        return problem_response(problem)
    except Error:
        return problem_response(problems.Unavailable("the database is not answering", retry_after=2))

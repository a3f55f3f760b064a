"""Prometheus metrics, for the operator alone, and the log of requests."""

import logging
import os
import time
from collections.abc import Iterator
from datetime import datetime

from django.conf import settings
from django.db import Error
from django.db.models import Min
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import CollectorRegistry, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector

from games.notifications.upkeep import oldest_unsent_age
from games.play.models import Game
from games.players.tokens import find_token
from games.service import heartbeat, problems, queueing
from games.service.handler import problem_response
from games.service.routes import Responder

logger = logging.getLogger("triapon.requests")

_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"}
_REQUESTS = Histogram(
    "triapon_request_seconds", "Time to answer.", ["method", "route", "status"], registry=None
)


def time_requests(get_response: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        start = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - start
        # The route's pattern, never the path, which may hold a secret and has no end of values.
        route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
        method = request.method if request.method in _METHODS else "other"
        _REQUESTS.labels(method, route, response.status_code).observe(seconds)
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


def _age(moment: datetime | None) -> float:
    return max((timezone.now() - moment).total_seconds(), 0) if moment else 0


class _State:
    """Read afresh for each scrape, so every web process gives the same answer."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        lengths = queueing.lengths()
        yield GaugeMetricFamily("triapon_broker_up", "Whether the broker answers.", lengths is not None)
        queues = GaugeMetricFamily("triapon_queue_length", "Tasks waiting in the broker.", labels=["queue"])
        for queue, length in (lengths or {}).items():
            queues.add_metric([queue], length)
        yield queues
        unsent = oldest_unsent_age().total_seconds()
        yield GaugeMetricFamily("triapon_oldest_unsent_notice_seconds", "How long it has been due.", unsent)
        waiting = Game.objects.filter(bot_due_at__isnull=False).aggregate(since=Min("turn_started_at"))
        yield GaugeMetricFamily(
            "triapon_oldest_waiting_bot_seconds", "Since its turn came.", _age(waiting["since"])
        )
        swept_at = heartbeat.current().swept_at
        last = swept_at.timestamp() if swept_at else 0
        yield GaugeMetricFamily("triapon_last_sweep_timestamp_seconds", "When a sweep last ended.", last)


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
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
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

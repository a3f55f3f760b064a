"""`/healthz` and `/metrics` are answered first, so that a probe needs neither the site's name nor https."""

from django.db import Error
from django.http import HttpRequest, HttpResponseBase, JsonResponse

from games.service.handler import problem_response
from games.service.models import Heartbeat
from games.service.problems import Unavailable
from games.service.routes import Responder
from triapon_site.operations import metrics


def _health() -> HttpResponseBase:
    # Moves are accepted without Redis or a worker, so only the database counts.
    try:
        Heartbeat.objects.exists()
    except Error:
        return problem_response(Unavailable("the database is not answering", retry_after=2))
    return JsonResponse({"status": "ok"})


def answer_probes(get_response: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        path = request.path_info.rstrip("/")
        if path == "/healthz":
            return _health()
        return metrics.answer(request) if path == "/metrics" else get_response(request)

    return middleware

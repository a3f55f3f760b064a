"""Webhooks, signed to the Standard Webhooks specification."""

import json
from collections.abc import Sequence
from http import HTTPStatus

from django.utils import timezone

from games.notifications.channels import Refused, Send, Undelivered, safe_http, stable_id
from games.notifications.content import Summary, link
from games.notifications.models import Delivery

_TIME = "%Y-%m-%dT%H:%M:%SZ"


def prepare(batch: Sequence[Delivery], summary: Summary) -> Send:
    from standardwebhooks import Webhook

    (delivery,) = batch
    notice, endpoint = delivery.notice, delivery.endpoint
    assert endpoint is not None
    data = {
        "player": notice.player.username,
        "title": summary.title,
        "text": summary.text,
        "url": link(summary.path),
        "deadline": summary.deadline and summary.deadline.strftime(_TIME),
        **summary.facts,
    }
    body = json.dumps({"type": notice.kind, "timestamp": notice.created_at.strftime(_TIME), "data": data})
    name, now = f"msg_{stable_id(delivery)}", timezone.now()
    headers = {
        "Content-Type": "application/json",
        "webhook-id": name,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(endpoint.secret).sign(name, now, body),
    }

    def send() -> None:
        status = safe_http.post(endpoint.url, body.encode(), headers)
        if not 200 <= status < 300:
            raise (Refused if status == HTTPStatus.GONE else Undelivered)(f"the answer was {status}")

    return send

"""Replies and bounces from a provider's webhooks, at the addresses that Anymail's manual gives.

Only operators read the answers, so they are in English. A fault of ours is a 5xx, and is tried again.
"""

import logging
from email.policy import default
from typing import Any

from anymail import urls as anymail_urls
from anymail.exceptions import AnymailConfigurationError, AnymailWebhookValidationFailure
from anymail.signals import AnymailInboundEvent, AnymailTrackingEvent, EventType
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games.notifications.inbound import bounces
from games.notifications.mail.provider import METADATA_KEY
from games.play.mail_commands import replies
from triapon_site.provider.config import WEBHOOKS

logger = logging.getLogger(__name__)

# Where a provider signs every webhook, this key can stand in for WEBHOOK_SECRET.
_SIGNING_KEYS = {
    "mailersend": "MAILERSEND_SIGNING_SECRET",
    "mailgun": "MAILGUN_WEBHOOK_SIGNING_KEY",
    "mandrill": "MANDRILL_WEBHOOK_KEY",
    "postal": "POSTAL_WEBHOOK_KEY",
}
_FAILURES = (EventType.BOUNCED, EventType.REJECTED, EventType.FAILED)
# The headers stay as they came: parsing them for folding is slow on odd ones, and can fail.
_AS_RECEIVED = default.clone(refold_source="none")


def has_secret() -> bool:
    names = ("WEBHOOK_SECRET", _SIGNING_KEYS.get(settings.MAIL_PROVIDER, ""))
    return any(settings.ANYMAIL.get(name) for name in names)


def routes() -> list[URLResolver]:
    """Those of the site's provider alone."""
    own = [
        URLPattern(route.pattern, receive, {"view_class": route.callback.view_class})
        for route in anymail_urls.urlpatterns
        if route.name.startswith(f"{settings.MAIL_PROVIDER}_")
    ]
    return [path(WEBHOOKS[1:], include(own))]


@csrf_exempt
@require_http_methods(["HEAD", "POST"])
def receive(request: HttpRequest, *captured: str, view_class: Any) -> HttpResponse:
    if not has_secret():
        return _refuse(403, "no signing key is set, and no ANYMAIL_WEBHOOK_SECRET")
    if request.method == "HEAD":
        return HttpResponse()
    try:
        view = view_class()
        view.run_validators(request)
        events = view.parse_events(request)
    except AnymailWebhookValidationFailure as error:
        # Amazon's SNS sends its password only when it is asked for it.
        return _refuse(401, str(error), {"WWW-Authenticate": 'Basic realm="webhook"'})
    except AnymailConfigurationError as error:
        return _refuse(400, str(error))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        return _refuse(400, f"this is no event of {settings.MAIL_PROVIDER} ({type(error).__name__})")
    for event in events:
        if isinstance(event, AnymailInboundEvent) and event.message is not None:
            _take_reply(event)
        elif isinstance(event, AnymailTrackingEvent) and event.event_type in _FAILURES:
            _take_failure(event)
    return HttpResponse()


def _refuse(status: int, reason: str, headers: dict[str, str] | None = None) -> HttpResponse:
    logger.warning("A mail provider's webhook was refused: %s", reason)
    return HttpResponse(f"{reason}\n", "text/plain; charset=utf-8", status, headers=headers)


def _take_reply(event: AnymailInboundEvent) -> None:
    message = event.message
    for number, part in enumerate(message.walk()):
        # Left to itself the library picks random ones, and a repeated webhook would pass for a new mail.
        if part.get_content_maintype() == "multipart" and not part.get_boundary():
            part.set_boundary(f"=_triapon_part_{number}_")
    replies.receive(message.as_bytes(policy=_AS_RECEIVED), recipient=message.envelope_recipient or "")


def _take_failure(event: AnymailTrackingEvent) -> None:
    bounces.note_failure(
        name=str(event.metadata.get(METADATA_KEY) or event.message_id or ""),
        recipient=str(event.recipient or ""),
        # Providers often leave the code out of the server's words.
        status="5.0.0" if event.event_type == EventType.BOUNCED else "",
        words=str(event.mta_response or event.description or event.reject_reason or ""),
    )

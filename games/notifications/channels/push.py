"""Web Push (RFC 8030), encrypted for the browser (RFC 8291) and signed as the site (RFC 8292).

The libraries are imported on first use: most processes never need them, and they are large.
"""

import contextlib
import json
import re
from collections.abc import Sequence
from email.utils import parseaddr
from functools import lru_cache
from http import HTTPStatus
from typing import TYPE_CHECKING
from urllib.parse import quote, urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import ngettext

from games.notifications.channels import Refused, Send, Undelivered, safe_http
from games.notifications.content import Summary, link
from games.notifications.kinds import kind_of
from games.notifications.mail.mailboxes import ascii_address
from games.notifications.models import Delivery
from games.service.problems import Invalid
from games.text.refusals import notifications as refusals

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

KEPT_SECONDS = 86400
# A token is used for this long, and is valid as long again. Push services ask that it be reused.
TOKEN_SECONDS = 6 * 3600

_PUBLIC_NAME = re.compile(
    r"([a-z0-9-]+\.)+(?!(local|localhost|localdomain|internal|lan|invalid|test)$)[a-z][a-z0-9-]+",
    re.IGNORECASE,
)


def _site_key() -> "EllipticCurvePrivateKey":
    """Derived from the secret key, so that subscriptions outlive a restore."""
    from cryptography.hazmat.primitives.asymmetric import ec

    # 31 bytes are always less than the order of the curve.
    seed = salted_hmac("web push", "key", algorithm="sha256").digest()[:31]
    return ec.derive_private_key(int.from_bytes(seed) + 1, ec.SECP256R1())


def public_key() -> str:
    """The `applicationServerKey` that a browser subscribes with."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    point = _site_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def read_keys(p256dh: str, auth: str) -> tuple[str, str]:
    """A subscription's keys in their stored form. Raises Invalid."""
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        point = secret = b""
    if (len(point), len(secret)) != (65, 16):
        raise Invalid(refusals.BAD_PUSH_KEYS)
    return urlsafe_base64_encode(point), urlsafe_base64_encode(secret)


def contact() -> str:
    """The token's `sub`. Apple refuses one whose host is not a public name, such as `localhost`."""
    with contextlib.suppress(ValueError):
        sender = ascii_address(parseaddr(settings.DEFAULT_FROM_EMAIL)[1])
        if _PUBLIC_NAME.fullmatch(sender.rpartition("@")[2]):
            return f"mailto:{quote(sender, safe='@+')}"
    site = urlsplit(settings.BASE_URL)
    if site.scheme == "https" and _PUBLIC_NAME.fullmatch(site.hostname or ""):
        return f"https://{site.hostname}"
    return "mailto:triapon@example.org"


@lru_cache(maxsize=64)
def _token(audience: str, subject: str, expires: int, key: str) -> str:
    from py_vapid.jwt import sign

    return f"vapid t={sign({'aud': audience, 'sub': subject, 'exp': expires}, _site_key())},k={key}"


def _authorization(url: str) -> dict[str, str]:
    try:
        target = safe_http.read_url(url)
    except Invalid as problem:
        raise Undelivered(problem) from None
    expires = (int(timezone.now().timestamp()) // TOKEN_SECONDS + 2) * TOKEN_SECONDS
    return {
        "Authorization": _token(f"{target.scheme}://{target.authority}", contact(), expires, public_key())
    }


def prepare(batch: Sequence[Delivery], summary: Summary) -> Send:
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec

    notice, endpoint = batch[0].notice, batch[0].endpoint
    assert endpoint is not None
    tag = f"{kind_of(notice).series or notice.kind} {notice.topic}".strip()
    # A push service need take no more than 4096 bytes.
    text = summary.text[:400]
    if more := len(batch) - 1:
        text = ngettext("%(text)s (and %(count)s more)", "%(text)s (and %(count)s more)", more) % {
            "text": text,
            "count": more,
        }
    shown = {"title": summary.title[:150], "body": text, "url": link(summary.path)}
    body = http_ece.encrypt(
        json.dumps({"kind": notice.kind, "tag": tag, **shown}, ensure_ascii=False).encode(),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(endpoint.public_key),
        auth_secret=urlsafe_base64_decode(endpoint.secret),
    )
    left = (summary.deadline - timezone.now()).total_seconds() if summary.deadline else KEPT_SECONDS
    headers = _authorization(endpoint.url) | {
        "Content-Type": "application/octet-stream",
        "Content-Encoding": "aes128gcm",
        "TTL": str(max(int(left), 0)),
        # A dozing phone puts off all that is less than high, perhaps until after the deadline.
        "Urgency": "high" if summary.deadline else "normal",
        # A phone that was off gets only the last of a series.
        "Topic": salted_hmac("push topic", tag, algorithm="sha256").hexdigest()[:32],
    }

    def send() -> None:
        status = safe_http.post(endpoint.url, body, headers)
        if not 200 <= status < 300:
            is_gone = status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
            raise (Refused if is_gone else Undelivered)(f"the answer was {status}")

    return send

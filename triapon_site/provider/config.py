"""The settings for a mail provider. Each variable `ANYMAIL_NAME` becomes Anymail's setting `NAME`."""

import os
import pkgutil
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from triapon_site import environment as env

WEBHOOKS = "/anymail/"
# A reply comes whole, with the photo that its sender has attached.
MAX_WEBHOOK_BYTES = 10 * 1024 * 1024

_PREFIX = "ANYMAIL_"
_NO_PROVIDERS = {"base", "base_requests", "console", "test"}


def from_environment() -> dict[str, Any]:
    if not env.text("TRIAPON_MAIL_PROVIDER"):
        return {}
    if env.text("EMAIL_URL"):
        raise ImproperlyConfigured("Set either TRIAPON_MAIL_PROVIDER or EMAIL_URL, not both")
    if not ((anymail := find_spec("anymail")) and anymail.origin):
        raise ImproperlyConfigured('TRIAPON_MAIL_PROVIDER needs the extra "anymail": see docs/mail.md')
    backends = {each.name for each in pkgutil.iter_modules([str(Path(anymail.origin).with_name("backends"))])}
    given = {name.removeprefix(_PREFIX): env.text(name) for name in os.environ if name.startswith(_PREFIX)}
    options = {name: value for name, value in given.items() if value}
    if ":" not in options.get("WEBHOOK_SECRET", ":"):
        raise ImproperlyConfigured("ANYMAIL_WEBHOOK_SECRET must be two random words with a colon between")
    return {
        "MAIL_PROVIDER": env.choice("TRIAPON_MAIL_PROVIDER", "", *sorted(backends - _NO_PROVIDERS)),
        "EMAIL_BACKEND": "games.notifications.mail.provider.ProviderBackend",
        "ANYMAIL": options | {"REQUESTS_TIMEOUT": env.number("ANYMAIL_REQUESTS_TIMEOUT", 20, least=1)},
        # The front holds every other route to MAX_BODY_BYTES.
        "DATA_UPLOAD_MAX_MEMORY_SIZE": MAX_WEBHOOK_BYTES,
    }

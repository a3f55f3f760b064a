"""The mail backend for a provider's API. It needs the extra `anymail`."""

import copy
from collections.abc import Sequence
from typing import Any

from anymail.exceptions import AnymailAPIError, AnymailError, AnymailRecipientsRefused
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

from games.notifications.channels import ChannelDown, OwnTrouble, Undelivered

# Many providers replace the Message-ID. They hand metadata back with each event.
METADATA_KEY = "triapon"

# Our key, account, domain or allowance: no other mail would get through either.
_ABOUT_THE_SITE = (401, 402, 403, 404, 429)


class ProviderBackend(BaseEmailBackend):
    """Raises Undelivered, or one of its kinds. Only a bounce suspends an address."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._api: BaseEmailBackend = get_connection(
            f"anymail.backends.{settings.MAIL_PROVIDER}.EmailBackend"
        )

    def open(self) -> bool | None:
        return self._api.open()

    def close(self) -> None:
        self._api.close()

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            return self._api.send_messages([_for_api(each) for each in email_messages])
        except AnymailRecipientsRefused as error:
            raise Undelivered(error) from error
        except AnymailAPIError as error:
            status = error.status_code
            is_down = status is None or status in _ABOUT_THE_SITE or status >= 500
            raise (ChannelDown if is_down else OwnTrouble)(error) from error
        except AnymailError as error:
            raise OwnTrouble(error) from error


def _for_api(message: EmailMessage) -> Any:
    """An API takes a mail's parts, and builds the MIME message itself."""
    parts: Any = copy.copy(message)
    if picture := getattr(message, "picture", None):
        parts.attachments = [picture]
    if message_id := message.extra_headers.get("Message-ID"):
        parts.metadata = {METADATA_KEY: message_id.strip("<>").partition("@")[0]}
    return parts

"""The mail backend of a site without a mail server: one `.eml` file a message."""

import re
import uuid
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend


class EmlBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder = Path(settings.MAIL_DIR)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for each in email_messages:
            message = each.message()
            # Named after its Message-ID, so that a second try leaves one file.
            name = f"{str(message['Message-ID']).strip('<>').partition('@')[0]}-{each.to[0][:60]}"
            draft = folder / f".{uuid.uuid4().hex}"
            try:
                draft.write_bytes(message.as_bytes())
                draft.rename(folder / f"{re.sub(r'[^A-Za-z0-9@.+_-]', '_', name)}.eml")
            finally:
                draft.unlink(missing_ok=True)
        return len(email_messages)

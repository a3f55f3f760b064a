"""Lets a request act once, however often it comes, and keeps its answer for the repeats.

An answer can hold a token or a session's cookie. It is therefore encrypted with a key that is derived from
the request, which is not stored.
"""

import base64
import json
import time
import zlib
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.service.models import KeptAnswer
from games.service.problems import Conflict, InProgress, KeyReused
from games.text.refusals import requests

WAIT_SECONDS = 12.0
_POLL_SECONDS = 0.05
# No request takes so long, unless its process has died.
_GIVEN_UP_AFTER = timedelta(minutes=2)


def _derive(purpose: str, parts: Sequence[object]) -> bytes:
    return salted_hmac(f"repeats {purpose}", json.dumps(parts), algorithm="sha256").digest()


class Claim:
    """Requests with one `key` are repeats of each other, and must have the same `content`."""

    def __init__(self, key: Sequence[object], content: Sequence[object], life: timedelta) -> None:
        self._digest = _derive("digest", key).hex()
        self._fingerprint = _derive("fingerprint", [key, content]).hex()
        self._cipher = Fernet(base64.urlsafe_b64encode(_derive("cipher", [key, content])))
        self._life = life
        self._row = KeptAnswer.objects.filter(pk=self._digest)

    def take(self) -> dict[str, Any] | None:
        """The first request's answer, once there is one. None for the first: it must `keep` or `release`.

        It holds no lock or transaction while it waits. Raises KeyReused, InProgress or Conflict.
        """
        for _ in range(round(WAIT_SECONDS / _POLL_SECONDS)):
            now = timezone.now()
            new = {"fingerprint": self._fingerprint, "began_at": now, "expires_at": now + self._life}
            row, is_first = KeptAnswer.objects.get_or_create(pk=self._digest, defaults=new)
            if is_first:
                return None
            if row.expires_at <= now:
                self._row.filter(expires_at__lte=now).delete()
            elif row.fingerprint != self._fingerprint:
                raise KeyReused(requests.KEY_REUSED)
            elif row.sealed:
                return dict(json.loads(zlib.decompress(self._cipher.decrypt(row.sealed))))
            elif now - row.began_at > _GIVEN_UP_AFTER:
                # It may have acted before it died, so it is not run again.
                raise Conflict(requests.OUTCOME_UNKNOWN)
            else:
                time.sleep(_POLL_SECONDS)
        raise InProgress(requests.IN_PROGRESS, retry_after=1)

    def keep(self, answer: dict[str, Any]) -> None:
        self._row.update(sealed=self._cipher.encrypt(zlib.compress(json.dumps(answer).encode())).decode())

    def release(self) -> None:
        """For a request that did nothing, and may be tried again."""
        self._row.delete()


def prune() -> None:
    KeptAnswer.objects.filter(expires_at__lte=timezone.now()).delete()

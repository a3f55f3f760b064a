"""Rate limits, counted in the cache. They fail open: a dead cache must not stop a move."""

import hashlib
import ipaddress
import math
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from games.service.breaker import Breaker
from games.service.problems import RateLimited
from games.text.refusals import limits

_breaker = Breaker("rate limits")


@dataclass(frozen=True)
class Limit:
    """At most `most` of `what` in each window of `seconds`. `what` is a key of `refusals.limits.TOO_MANY`."""

    what: str
    most: int
    seconds: int

    def spend(self, who: object) -> None:
        """Count one use. Raises RateLimited."""
        if settings.RATE_LIMITS and (_breaker.attempt(lambda: self._count(who)) or 0) > self.most:
            raise self._refusal()

    def check(self, who: object) -> None:
        """Raises RateLimited if nothing is left, and counts nothing."""
        if settings.RATE_LIMITS and (_breaker.attempt(lambda: cache.get(self._key(who))) or 0) >= self.most:
            raise self._refusal()

    def _key(self, who: object) -> str:
        window = int(time.time() // self.seconds)
        return "limit:" + hashlib.sha256(f"{self.what} {window} {who}".encode()).hexdigest()[:32]

    def _count(self, who: object) -> int:
        key = self._key(who)
        try:
            return cache.incr(key)
        except ValueError:
            return 1 if cache.add(key, 1, self.seconds) else cache.incr(key)

    def _refusal(self) -> RateLimited:
        wait = math.ceil(self.seconds - time.time() % self.seconds)
        return RateLimited(limits.reached(self.what, wait), retry_after=wait)


def client_address(request: HttpRequest) -> str:
    """Who is asking. Only what our own proxies appended to X-Forwarded-For is believed."""
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR", "")]
    text = hops[max(len(hops) - 1 - settings.PROXY_COUNT, 0)].strip() or hops[-1]
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return str(hops[-1])
    if isinstance(address, ipaddress.IPv6Address):
        # One subscriber holds a whole /64.
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return str(address)


def asker(request: HttpRequest) -> str:
    """The account if there is one, else the address."""
    return f"player {request.user.pk}" if request.user.is_authenticated else client_address(request)


REQUESTS = Limit("requests", 1200, 60)


class RequestThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        REQUESTS.spend(asker(request))
        return True


# Pages, puzzles and the API draw boards out of one allowance.
PICTURES = Limit("pictures", 120, 60)

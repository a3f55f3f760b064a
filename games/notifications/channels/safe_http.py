"""POSTs to an address that a player chose, without letting it reach into the site's own network."""

import contextlib
import http.client
import ipaddress
import re
import socket
import ssl
import threading
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.encoding import iri_to_uri

from games.notifications.channels import Undelivered
from games.notifications.mail.mailboxes import ascii_domain
from games.service.problems import Invalid
from games.text.refusals import notifications as refusals

MAX_URL_LENGTH = 2000
TIMEOUT_SECONDS = 15.0

_HOST = re.compile(r"[a-z0-9_.:-]+")
_GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
# Older releases of Python count part of this as global.
_PROTOCOL_ASSIGNMENTS = ipaddress.ip_network("192.0.0.0/24")


class Target(NamedTuple):
    scheme: str
    host: str
    port: int
    path: str

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == _default_port(self.scheme) else f"{host}:{self.port}"


def _default_port(scheme: str) -> int:
    return 443 if scheme == "https" else 80


def is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv4Address):
        return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS
    # An IPv6 address can carry an IPv4 one, and that is where the packets end up.
    carried = ipaddress.IPv4Address(int(address) & 0xFFFFFFFF) if address in _NAT64 else None
    if inner := address.ipv4_mapped or address.sixtofour or carried:
        return is_public(str(inner))
    return address.is_global and address in _GLOBAL_UNICAST


def read_url(url: str) -> Target:
    """Checks all that needs no look-up: what a name stands for can change anyway. Raises Invalid."""
    try:
        parts = urlsplit(url)
        host = ascii_domain(parts.hostname or "").encode("idna").decode()
        is_sound = parts.scheme in ("http", "https") and _HOST.fullmatch(host) and parts.port != 0
        literal = _literal(host)
    except ValueError:
        is_sound = False
    if not is_sound or not url.isprintable() or " " in url:
        raise Invalid(refusals.BAD_URL)
    if parts.username is not None:
        raise Invalid(refusals.URL_WITH_LOGIN)
    is_local = f".{host.rstrip('.')}".endswith(".localhost") or (literal and not is_public(literal))
    if is_local and not settings.ALLOW_PRIVATE_WEBHOOKS:
        raise Invalid(refusals.PRIVATE_URL(host=host))
    path = iri_to_uri((parts.path or "/") + (f"?{parts.query}" if parts.query else ""))
    return Target(parts.scheme, host, parts.port or _default_port(parts.scheme), path)


def _literal(host: str) -> str | None:
    """The IP address that `host` spells, in forms such as 0x7f.1 too. Raises ValueError."""
    if ":" in host:
        return str(ipaddress.IPv6Address(host))
    try:
        return socket.inet_ntoa(socket.inet_aton(host))
    except OSError:
        return None


def resolve(host: str) -> list[str]:
    """Raises OSError."""
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def post(url: str, body: bytes, headers: Mapping[str, str]) -> int:
    """The status of the answer. No redirect is followed, and no proxy used. Raises Undelivered."""
    try:
        target = read_url(url)
        found = resolve(target.host)
        if not (settings.ALLOW_PRIVATE_WEBHOOKS or all(map(is_public, found))):
            raise Undelivered(f"{target.host} leads to a private address")
        with _connect(found, target.port) as connection:
            return _exchange(connection, target, body, headers)
    except (Invalid, OSError) as error:
        raise Undelivered(error) from error
    except http.client.HTTPException as error:
        raise Undelivered("the answer was not HTTP") from error


def _connect(checked: list[str], port: int) -> socket.socket:
    """By number: a second look-up of the name could give another answer."""
    *others, last = checked[:3]
    for address in others:
        with contextlib.suppress(OSError):
            return socket.create_connection((address, port), TIMEOUT_SECONDS / 3)
    return socket.create_connection((last, port), TIMEOUT_SECONDS / 3)


def _exchange(connection: socket.socket, target: Target, body: bytes, headers: Mapping[str, str]) -> int:
    connection.settimeout(TIMEOUT_SECONDS)
    client = http.client.HTTPConnection(target.host, target.port)
    # A socket's timeout starts again with every byte, so an answer that trickles has to be cut off.
    with connection.dup() as handle, contextlib.closing(client):
        watchdog = threading.Timer(TIMEOUT_SECONDS, _cut_off, [handle])
        watchdog.start()
        try:
            is_secure = target.scheme == "https"
            client.sock = (
                _tls().wrap_socket(connection, server_hostname=target.host) if is_secure else connection
            )
            ours = {"Host": target.authority, "User-Agent": "Triapon", "Connection": "close"}
            client.request("POST", target.path, body, {**ours, **headers})
            with client.getresponse() as response:
                return response.status
        finally:
            watchdog.cancel()


def _cut_off(handle: socket.socket) -> None:
    with contextlib.suppress(OSError):
        handle.shutdown(socket.SHUT_RDWR)

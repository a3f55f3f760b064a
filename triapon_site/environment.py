"""Reads settings from the environment. A bad value gets one line that names it."""

import os
import re
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}
_TLS_PORTS = (465, 2465)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: float, *, least: float = 0) -> float:
    try:
        value = float(text(name) or default)
    except ValueError:
        value = float("nan")
    if not least <= value < 1e9:
        raise ImproperlyConfigured(f"{name} must be a number, {least:g} or more, not {text(name)!r}")
    return value


def choice(name: str, default: str, *words: str) -> str:
    word = text(name, default).lower()
    if word not in words:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(words)}, not {text(name)!r}")
    return word


def switch(name: str, default: bool) -> bool:
    word = text(name).lower()
    if word and word not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ImproperlyConfigured(f"{name} must be on or off, not {text(name)!r}")
    return word in ("on", "true", "yes", "1") if word else default


def url(name: str, *schemes: str) -> str:
    """With its user and password escaped. They are secret, so an error does not repeat the value."""
    if not (value := text(name)):
        return ""
    scheme, _, rest = value.partition("://")
    scheme = scheme.lower()
    if scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must be a URL that starts with {':// or '.join(schemes)}://")
    if login := _login(scheme, rest):
        rest = quote(login, safe="%:") + rest.removeprefix(login)
    value = f"{scheme}://{rest}"
    if not _has_sound_port(value):
        raise ImproperlyConfigured(f"{name} has a bad host or port: write {scheme}://user:password@host:port")
    return value


def _login(scheme: str, rest: str) -> str:
    """What stands before the `@` that leads to the host. People paste passwords with `/`, `#` or `?`."""
    before, _, fragment = rest.partition("#")
    before, _, query = before.partition("?")
    authority, _, path = before.partition("/")
    login, _, host = authority.rpartition("@")
    # An IMAP folder can be named after an address, and a query can name a user.
    is_folder = scheme.startswith("imap") and ":" in login
    is_stray = "@" in fragment or ("@" in path and not is_folder) or "@" in query.partition("=")[0]
    is_cut = ":" in authority and (is_stray or not _has_sound_port(f"//{host}"))
    return rest.rpartition("@")[0] if is_cut else login


def _has_sound_port(value: str) -> bool:
    try:
        return urlsplit(value).port != 0
    except ValueError:
        return False


def address(name: str) -> str:
    value = text(name)
    if value and not re.fullmatch(r"[\w.-]+@[\w.-]+", value):
        raise ImproperlyConfigured(f"{name} must be a bare address such as play@example.org, not {value!r}")
    return value


def database(default: str) -> dict[str, Any]:
    given = url("DATABASE_URL", "postgres", "postgresql", "sqlite")
    config: dict[str, Any] = Env.db_url_config(given or "sqlite://")
    if not given:
        config["NAME"] = default
    if "sqlite" in config["ENGINE"]:
        # An immediate transaction waits for the write lock; a deferred one fails when it first writes.
        defaults = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        # Without these, a server that has vanished is waited for as long as TCP likes.
        defaults = {"connect_timeout": 5, "keepalives_idle": 30, "tcp_user_timeout": 60_000}
    config["OPTIONS"] = defaults | config.get("OPTIONS", {})
    # Hosted databases put it in their pooler's URL, for other clients. libpq refuses it.
    config["OPTIONS"].pop("pgbouncer", None)
    # Behind a pooler, a cursor's next rows may be asked of another connection.
    return {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, "DISABLE_SERVER_SIDE_CURSORS": True} | config


def redis() -> str:
    """Left alone, the broker checks no certificate, and the cache cannot read Celery's `CERT_NONE`."""
    given = url("REDIS_URL", "redis", "rediss")
    if not given.startswith("rediss:"):
        return given
    server, _, query = given.partition("?")
    options = dict(parse_qsl(query))
    check = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if check not in ("required", "optional", "none"):
        raise ImproperlyConfigured("ssl_cert_reqs in REDIS_URL must be required, optional or none")
    options = {"ssl_check_hostname": str(check != "none").lower()} | options | {"ssl_cert_reqs": check}
    return f"{server}?{urlencode(options)}"


def mail_server() -> dict[str, Any]:
    given = url("EMAIL_URL", *_MAIL_PORTS)
    if not given:
        return {}
    config: dict[str, Any] = Env.email_url_config(given)
    port = config["EMAIL_PORT"] = config["EMAIL_PORT"] or _MAIL_PORTS[given.partition(":")[0]]
    if not config["EMAIL_HOST"]:
        raise ImproperlyConfigured("EMAIL_URL names no host: write smtp+tls://user:password@host")
    # A server on such a port waits for a handshake, so a client that waits for a greeting hangs.
    if port in _TLS_PORTS:
        config |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return config

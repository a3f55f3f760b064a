"""Reads settings from the environment. A bad value gets one line that names it."""

import os
import re
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env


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
    value = text(name)
    try:
        parts = urlsplit(value)
        is_sound = parts.scheme in schemes and parts.port != 0
    except ValueError:
        is_sound = False
    if value and not is_sound:
        # The value may hold a password, so it is not repeated.
        raise ImproperlyConfigured(f"{name} must be a URL that starts with {':// or '.join(schemes)}://")
    return value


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
        defaults = {"connect_timeout": 5}
    config["OPTIONS"] = defaults | config.get("OPTIONS", {})
    return {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True} | config


def mail_server() -> dict[str, Any]:
    given = url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl", "smtps")
    config: dict[str, Any] = Env.email_url_config(given) if given else {}
    return config

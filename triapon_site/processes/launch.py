"""The commands that run until stopped: serve, web, worker and scheduler."""

import argparse
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from games.service import queueing
from triapon_site import datadir

ABOUT = {
    "serve": "Run the whole site: web, workers and scheduler",
    "web": "Run the web server alone",
    "worker": "Run one worker alone",
    "scheduler": "Run the scheduler alone",
}


def _options(command: str, arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=f"triapon {command}", description=ABOUT[command])
    if command in ("serve", "web"):
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--processes", type=int, choices=range(1, 65), metavar="N", help="for the web")
    if command == "worker":
        parser.add_argument("queue", choices=queueing.QUEUES)
    return parser.parse_args(arguments)


def _listen(host: str, port: int) -> socket.socket:
    """Also makes this address the site's own, unless another is set. So it comes before the settings."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (")[0].lower()
        advice = "choose another with --host or --port"
        raise ImproperlyConfigured(f"cannot listen on {host} port {port}: {reason}; {advice}") from None
    if not os.environ.get("TRIAPON_BASE_URL"):
        if host in ("", "0.0.0.0", "::"):
            host = "localhost"
            os.environ.setdefault("TRIAPON_OTHER_HOSTS", "*")
        name = f"[{host}]" if ":" in host else host
        os.environ["TRIAPON_BASE_URL"] = f"http://{name}:{listener.getsockname()[1]}"
    return listener


def _announce() -> None:
    # It needs the apps loaded.
    from games.notifications.mail import connections

    is_filed = settings.EMAIL_BACKEND.endswith("EmlBackend")
    mail = settings.MAIL_DIR if is_filed else f"sent {connections.describe()}"
    print(f"Site:      {settings.BASE_URL}/")
    print(f"API docs:  {settings.BASE_URL}/api/v1/docs")
    print(f"Mail:      {mail}")
    print(f"Data:      {settings.DATA_DIR}")
    sys.stdout.flush()


def launch(command: str, arguments: list[str]) -> None:
    """Raises ImproperlyConfigured."""
    options = _options(command, arguments)
    listener = _listen(options.host, options.port) if "port" in options else None
    if listener:
        datadir.share_metrics(listener.getsockname()[1])
    django.setup()
    from triapon_site.processes import preparation, roles, supervisor

    preparation.prepare()
    if listener is None:
        return roles.run_worker(options.queue) if command == "worker" else roles.run_scheduler()
    roles.preload()
    # The log may be on a full disk, which must not keep the site down.
    with suppress(OSError):
        _announce()
    # `serve` shares its machine, and its memory, with the workers.
    web = roles.web_roles(listener, options.processes, 4 if command == "web" else 2)
    if command == "web":
        return supervisor.supervise(web, hangup_restarts=True)

    def without_port(role: Callable[[], None]) -> None:
        listener.close()
        role()

    others: dict[str, Callable[[], None]] = {
        "default worker": partial(roles.run_worker, queueing.DEFAULT),
        "search": roles.run_searching_workers,
        "scheduler": roles.run_scheduler,
    }
    return supervisor.supervise(web | {name: partial(without_port, r) for name, r in others.items()})

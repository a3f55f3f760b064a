"""What each kind of process runs. Django is set up before any of these is called."""

import logging
import os
import socket
import warnings
from importlib import import_module

from celery.exceptions import SecurityWarning
from django.conf import settings
from gunicorn.app.base import BaseApplication

from games.service import queueing
from triapon_site.celery import app

WEB_THREADS = 8
# Fan-out and sending can each hold one, and so can each sweep step that has a backlog.
WORKER_THREADS = 6


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, options: dict[str, object]) -> None:
        self.options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            # Older releases of gunicorn lack some of the options.
            if name in self.cfg.settings:
                self.cfg.set(name, value)

    def load(self) -> object:
        return import_module("triapon_site.wsgi").application


def _log_as_the_site_does(server: object) -> None:
    logger = logging.getLogger("gunicorn.error")
    logger.handlers, logger.propagate = [], True


def run_web(listener: socket.socket, processes: int | None) -> None:
    # Without Redis, rate limits are counted in memory, and are exact only in a single process.
    processes = processes or (min(os.cpu_count() or 1, 4) if settings.REDIS_URL else 1)
    options = {
        "bind": f"fd://{os.dup(listener.fileno())}",
        "workers": processes,
        "worker_class": "gthread",
        "threads": WEB_THREADS,
        "keepalive": 30,
        "timeout": 120,
        "graceful_timeout": 3,
        "loglevel": "warning",
        "control_socket_disable": True,
        "on_starting": _log_as_the_site_does,
    }
    _Gunicorn(options).run()


def run_worker(queue: str) -> None:
    if queue == queueing.ANALYSIS:
        os.nice(10)
    if queue == queueing.BOTS:
        import_module("games.search.bot").warm_up()
    # Celery warns at length of running as root, for fear of pickled tasks. Ours are JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    # A search wants a core to itself, so for more of them start more workers. Mail mostly waits.
    threads = WORKER_THREADS if queue == queueing.DEFAULT else 1
    options = f"--pool threads --concurrency {threads} --without-gossip --without-mingle --without-heartbeat"
    app.worker_main(["--quiet", "worker", "--queues", queue, *options.split()])


def run_scheduler() -> None:
    app.Beat(quiet=True).run()

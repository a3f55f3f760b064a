"""What each kind of process runs. Django is set up before any of these is called."""

import os
import resource
import socket
import sys
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import Any

from celery.exceptions import SecurityWarning
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from games.service import queueing
from triapon_site.celery import app
from triapon_site.front.server import make_server
from triapon_site.operations.monitoring import watcher
from triapon_site.processes import supervisor

_MOST_OPEN_FILES = 10_240
# Fan-out and sending can each hold one, and so can each sweep step that has a backlog.
WORKER_THREADS = 6
_SEARCH, _PROVER = "games.search.searcher", "games.search.prover.proof"
_COMPILED = {queueing.BOTS: [_SEARCH], queueing.ANALYSIS: [_SEARCH, _PROVER]}


def preload() -> None:
    """What is loaded before the fork is in memory once, and the first request is quick."""
    get_resolver().check()
    get_wsgi_application()
    for name in ("apps.beat", "apps.worker", "worker.components", "worker.consumer"):
        import_module(f"celery.{name}")


def web_roles(
    listener: socket.socket, processes: int | None, most_by_default: int
) -> dict[str, Callable[[], None]]:
    # Without Redis, rate limits are counted in memory, and are exact only in a single process.
    processes = processes or (min(os.cpu_count() or 1, most_by_default) if settings.REDIS_URL else 1)
    return {f"web {number + 1}": partial(run_web, listener) for number in range(processes)}


def run_web(listener: socket.socket) -> None:
    # Each waiting client is an open file, and the usual allowance is 256 or 1,024.
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_OPEN_FILES if most == resource.RLIM_INFINITY else min(most, _MOST_OPEN_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
    # Imported after the fork, since it starts the heartbeat's thread.
    from triapon_site.asgi import application

    make_server(application).run([listener])


def _load_compiled(modules: Sequence[str]) -> None:
    """Compiling leaves some 100 MB behind for good, so children do it, and this process reads their cache."""
    if missing := [name for name in modules if name not in sys.modules]:
        supervisor.run_apart({name: partial(import_module, name) for name in missing})
    for name in missing:
        import_module(name)


def run_searching_workers() -> None:
    """Forked from one process that has loaded the compiler, they share its memory."""
    _load_compiled(_COMPILED[queueing.ANALYSIS])
    workers = {f"{queue} worker": partial(run_worker, queue) for queue in _COMPILED}
    # They must be gone before this process's own grace is up.
    supervisor.supervise(workers, grace=supervisor.GRACE_SECONDS / 2)


def run_worker(queue: str) -> None:
    if queue == queueing.ANALYSIS:
        os.nice(10)
    _load_compiled(_COMPILED.get(queue, ()))
    # Celery warns at length of running as root, for fear of pickled tasks. Ours are JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    # A search wants a core to itself, so for more of them start more workers. Mail mostly waits.
    threads = WORKER_THREADS if queue == queueing.DEFAULT else 1
    # Django's checks would touch, and so copy, most of the memory that is shared with the supervisor.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    aloof: dict[str, Any] = dict.fromkeys(("without_gossip", "without_mingle", "without_heartbeat"), True)
    # Not through Celery's command line, which loads an interactive shell.
    worker = app.Worker(queues=[queue], pool_cls="threads", concurrency=threads, quiet=True, **aloof)
    if queue == queueing.DEFAULT:
        watcher.start()
    worker.start()
    sys.exit(worker.exitcode)


def run_scheduler() -> None:
    watcher.start()
    app.Beat(quiet=True).run()

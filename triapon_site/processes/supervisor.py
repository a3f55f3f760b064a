"""Runs the site's processes as children, restarts any that dies or is deaf, and stops them all at the end.

They are forked from one loaded Django, which keeps most of their memory shared.
"""

import gc
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Collection, Mapping
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from django.db import connections

from triapon_site.operations.monitoring import marks
from triapon_site.processes.deafness import Deafness

logger = logging.getLogger(__name__)

GRACE_SECONDS = 5
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


def supervise(
    roles: Mapping[str, Callable[[], None]], grace: float = GRACE_SECONDS, *, hangup_restarts: bool = False
) -> None:
    """Returns after SIGTERM or Ctrl-C, when no child is left."""
    connections.close_all()
    gc.freeze()
    stops: list[int] = []
    for number in _STOP_SIGNALS:
        if hangup_restarts or signal.getsignal(number) is not signal.SIG_IGN or number != signal.SIGHUP:
            signal.signal(number, lambda received, frame: stops.append(received))
    for name in roles:
        marks.forget_deaths(name)
    children = {name: _start(name, role) for name, role in roles.items()}
    deafness = Deafness()
    while not stops or (hangup_restarts and set(stops) == {signal.SIGHUP}):
        if stops:
            stops.pop()
            _stop(children.values(), grace)
            children = {name: _start(name, role) for name, role in roles.items()}
        if wait([child.sentinel for child in children.values()], timeout=0.2):
            # The pause spares the machine a child that dies at once, and lets a Ctrl-C reach us too.
            time.sleep(1)
        for name, child in children.items():
            if not stops and not child.is_alive():
                logger.warning("The %s process ended with status %s: starting another", name, child.exitcode)
                marks.note_death(name)
                children[name] = _start(name, roles[name])
        for name, check in deafness.find(children).items():
            logger.warning(
                "The %s process lives, but the check '%s' keeps failing: restarting it", name, check
            )
            _stop([children[name]], grace)
            children[name] = _start(name, roles[name])
    _stop(children.values(), grace)


def _stop(children: Collection[BaseProcess], grace: float) -> None:
    for child in children:
        child.terminate()
    end = time.monotonic() + grace
    for child in children:
        child.join(max(end - time.monotonic(), 0))
        child.kill()
        child.join()


def run_apart(jobs: Mapping[str, Callable[[], object]]) -> None:
    """Run each job once, side by side, in children that take the memory they use away with them.

    The jobs are those that compile the search, so meanwhile the checks excuse a bot that waits.
    """
    connections.close_all()
    for child in [_start(name, job) for name, job in jobs.items()]:
        while child.is_alive():
            marks.put(marks.COMPILING)
            child.join(1)


def _start(name: str, role: Callable[[], object]) -> BaseProcess:
    child = multiprocessing.get_context("fork").Process(target=_run, args=(role, os.getpid()), name=name)
    child.start()
    return child


def _run(role: Callable[[], object], supervisor: int) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(supervisor,), daemon=True).start()
    role()


def _end_with(supervisor: int) -> None:
    """A supervisor that is killed outright must leave no orphan holding the port."""
    while os.getppid() == supervisor:
        time.sleep(0.2)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os._exit(1)

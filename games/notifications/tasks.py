import threading
from collections.abc import Callable

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from games.notifications import digest, endpoints, kinds, outbox
from games.notifications.delivery import dispatch, sending
from games.notifications.mail import addresses
from games.service.queueing import enqueue

kinds.register(digest.KIND)
kinds.register(endpoints.TEST)
kinds.register(addresses.SUSPENDED)
kinds.register(addresses.BOUNCED)


class _OneAtATime:
    """Runs `action` in one thread at a time, so that a backlog leaves the worker's other threads free."""

    def __init__(self, action: Callable[[], None]) -> None:
        self._action, self._lock, self._is_asked = action, threading.Lock(), False

    def __call__(self) -> None:
        # Whoever is at it goes round again for us.
        self._is_asked = True
        while self._is_asked and self._lock.acquire(blocking=False):
            try:
                self._is_asked = False
                self._action()
            finally:
                self._lock.release()


_dispatch = _OneAtATime(dispatch.dispatch_all)
_deliver = _OneAtATime(sending.send_due)


@shared_task(name="notifications.dispatch")
def dispatch_notices() -> None:
    _dispatch()
    _queue_deliveries()


@shared_task(name="notifications.deliver")
def deliver() -> None:
    _deliver()


def _queue_deliveries() -> None:
    if due_at := sending.next_due():
        seconds = (due_at - timezone.now()).total_seconds()
        if seconds < settings.SWEEP_SECONDS:
            enqueue(deliver, countdown=seconds if seconds > 0 else None)


def empty_outbox() -> None:
    digest.post_due()
    if dispatch.new_notices().exists():
        outbox.wake()
    else:
        _queue_deliveries()

"""What `triapon doctor` looks at. Each check returns what it found, or raises Ailment with what to do."""

import os
import smtplib
import time
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import get_connection
from django.db import connection
from django.utils import timezone

from games.notifications.inbound import imap
from games.notifications.upkeep import oldest_unsent_age
from games.service import heartbeat, queueing, tasks
from games.service.models import Probe
from triapon_site.processes.preparation import is_migrated, require_database

LATE_MAIL = timedelta(minutes=15)


class Ailment(Exception):
    pass


def _database() -> str:
    try:
        require_database()
    except ImproperlyConfigured as error:
        raise Ailment(error) from None
    if not is_migrated():
        raise Ailment("not migrated: start the site, or run `triapon migrate`")
    return connection.display_name


def _broker() -> str:
    lengths = queueing.lengths()
    if lengths is None:
        raise Ailment("no answer (see REDIS_URL); moves are accepted, but bots and mail wait")
    return f"{'Redis' if settings.REDIS_URL else 'embedded'}, {sum(lengths.values())} tasks waiting"


def _worker(queue: str, asked_at: datetime, patience: float) -> str:
    while not Probe.objects.filter(queue=queue, at__gte=asked_at).exists():
        if (timezone.now() - asked_at).total_seconds() > patience:
            raise Ailment(
                f"no answer in {patience:g} s: it is busy, or `triapon worker {queue}` is not running"
            )
        time.sleep(0.1)
    return "answers"


def _recent(moment: datetime | None, command: str) -> str:
    if moment is None or (timezone.now() - moment).total_seconds() > 3 * settings.SWEEP_SECONDS + 10:
        raise Ailment(f"last seen {moment or 'never'}: is `triapon {command}` running? Clocks stand still")
    return "running"


def _mail_server() -> str:
    if settings.EMAIL_BACKEND.endswith("EmlBackend"):
        if settings.MAIL_DIR.exists() and not os.access(settings.MAIL_DIR, os.W_OK):
            raise Ailment(f"cannot write to {settings.MAIL_DIR}")
        return f"files in {settings.MAIL_DIR}; set EMAIL_URL to send them"
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    try:
        with get_connection():
            return server
    except (OSError, smtplib.SMTPException) as error:
        raise Ailment(f"{server} (see EMAIL_URL): {error}") from None


def _outbox() -> str:
    if (age := oldest_unsent_age()) > LATE_MAIL:
        raise Ailment(f"a notice has been due for {age // timedelta(minutes=1)} minutes")
    return "up to date"


def _mailbox() -> str:
    try:
        imap.check()
    except OSError as error:
        raise Ailment(f"see TRIAPON_IMAP_URL: {error}") from None
    return "opens"


def _outcome(name: str, check: Callable[[], str]) -> tuple[str, bool, str]:
    try:
        return name, True, check()
    except Ailment as ailment:
        return name, False, str(ailment)


def examine(patience: float) -> Iterator[tuple[str, bool, str]]:
    """Each part's name, whether it is well, and what was found."""
    yield (database := _outcome("database", _database))
    yield (broker := _outcome("broker", _broker))
    if database[1] and broker[1]:
        asked_at = timezone.now()
        for queue in queueing.QUEUES:
            queueing.enqueue(tasks.answer_probe, queue, queue=queue)
        for queue in queueing.QUEUES:
            yield _outcome(f"{queue} worker", partial(_worker, queue, asked_at, patience))
    if database[1]:
        heart = heartbeat.current()
        yield _outcome("scheduler", partial(_recent, heart.swept_at, "scheduler"))
        yield _outcome("web", partial(_recent, heart.web_at, "web"))
        yield _outcome("outbox", _outbox)
    yield _outcome("mail", _mail_server)
    if settings.IMAP_URL:
        yield _outcome("mailbox", _mailbox)

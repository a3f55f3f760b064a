"""What `triapon doctor` looks at: the checks, and the parts that take too long to ask every time."""

import os
import smtplib
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import get_connection
from django.db import connection
from django.utils import timezone

from games.notifications.inbound import imap
from games.notifications.mail.addresses import suspended_without_evidence
from games.service import queueing, tasks
from games.service.models import Probe
from triapon_site.operations.monitoring import checks
from triapon_site.operations.monitoring.checks import Finding, Trouble, judge
from triapon_site.processes.preparation import is_migrated, require_database


def _database() -> str:
    try:
        require_database()
    except ImproperlyConfigured as error:
        raise Trouble(error) from None
    if not is_migrated():
        raise Trouble("not migrated: start the site, or run `triapon migrate`")
    return connection.display_name


def _worker(queue: str, asked_at: datetime, patience: float) -> str:
    while not Probe.objects.filter(queue=queue, at__gte=asked_at).exists():
        if (timezone.now() - asked_at).total_seconds() > patience:
            if queue != queueing.DEFAULT and checks.since_compiling() < timedelta(seconds=10):
                return "still compiling the search"
            raise Trouble(
                f"no answer in {patience:g} s: it is busy, or `triapon worker {queue}` is not running"
            )
        time.sleep(0.1)
    return "answers"


def _mail_provider() -> str:
    # Only a site with a provider has the extra.
    from triapon_site.provider import webhooks

    try:
        get_connection()
    except ImproperlyConfigured as error:
        raise Trouble(f"{error} (see TRIAPON_MAIL_PROVIDER)") from None
    if settings.REPLY_ADDRESS and not settings.IMAP_URL and not webhooks.has_secret():
        raise Trouble("replies by webhook are refused: set the signing key, or ANYMAIL_WEBHOOK_SECRET")
    return f"the API of {settings.MAIL_PROVIDER}; sendtestemail tries its key"


def _mail_server() -> str:
    if settings.MAIL_PROVIDER:
        return _mail_provider()
    if settings.EMAIL_BACKEND.endswith("EmlBackend"):
        if settings.MAIL_DIR.exists() and not os.access(settings.MAIL_DIR, os.W_OK):
            raise Trouble(f"cannot write to {settings.MAIL_DIR}")
        return f"files in {settings.MAIL_DIR}; set EMAIL_URL to send them"
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    try:
        with get_connection():
            return server
    except (OSError, smtplib.SMTPException) as error:
        raise Trouble(f"{server} (see EMAIL_URL): {error}") from None


def _mailbox() -> str:
    try:
        imap.check()
    except OSError as error:
        raise Trouble(f"see TRIAPON_IMAP_URL: {error}") from None
    return "opens"


def _suspensions() -> str:
    if doubtful := len(suspended_without_evidence()):
        page = f"{settings.BASE_URL}/admin/notifications/suspension/"
        return f"{doubtful} addresses may be suspended for the site's own trouble: resume them at {page}"
    return "none in doubt"


def examine(patience: float) -> Iterator[Finding]:
    well = {finding.name for finding in checks.run(_database) if finding.is_well}
    if {"database", "broker"} <= well:
        asked_at = timezone.now()
        for queue in queueing.QUEUES:
            queueing.enqueue(tasks.answer_probe, queue, queue=queue)
        for queue in queueing.QUEUES:
            yield judge(f"{queue} worker", partial(_worker, queue, asked_at, patience))
    # Afresh, since a site that was starting has had time to sweep.
    yield from checks.run(_database)
    yield judge("mail", _mail_server)
    if "database" in well:
        yield judge("suspensions", _suspensions)
    if settings.IMAP_URL:
        yield judge("mailbox", _mailbox)

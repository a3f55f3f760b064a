"""Mails each admin once about each trouble, with no help from the outbox, the broker or a worker.

A row in the database settles which process sends. While the database cannot be written, each process
remembers the admins and what it owes them, and marks settle it among the processes of one machine.
"""

import logging
import socket
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db import Error
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.notifications.channels import Undelivered, mail
from games.notifications.content import Letter
from games.notifications.mail import messages
from games.players.models import Player
from triapon_site.models import Alert
from triapon_site.operations.logs import hide_secrets
from triapon_site.operations.monitoring import marks
from triapon_site.operations.monitoring.checks import sweeps

logger = logging.getLogger(__name__)

# Longer than a mail can take. If its sender dies, another process sends it after this.
LEASE = timedelta(minutes=3)
LONGEST_PAUSE = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=7)


def quiet_time() -> timedelta:
    """A trouble that is back within this time is the same one."""
    return sweeps(10, 5)


def _mark(alert: Alert) -> str:
    return f"mailed.{alert.trouble}.{alert.admin_id}"


def _row(alert: Alert) -> QuerySet[Alert]:
    return Alert.objects.filter(trouble=alert.trouble, admin_id=alert.admin_id)


class Alerter:
    def __init__(self) -> None:
        self._admins: dict[int, str] = {}
        self._alerts: dict[str, Alert] = {}

    def learn_admins(self) -> None:
        staff = Player.objects.filter(is_staff=True, is_active=True).exclude(email="")
        with suppress(Error):
            self._admins = dict(staff.values_list("pk", "email"))

    def update(self, troubles: Mapping[str, str], well: Collection[str]) -> None:
        """`troubles` gives each one's detail. What is in neither could not be checked."""
        now = timezone.now()
        self.learn_admins()
        with suppress(Error):
            for alert in Alert.objects.filter(due_at__isnull=False):
                self._alerts.setdefault(_mark(alert), alert)
        for trouble, detail in troubles.items():
            for admin_id in self._admins:
                detail_here = f"{hide_secrets(detail)} (seen on {socket.gethostname()})"
                new = Alert(trouble=trouble, admin_id=admin_id, detail=detail_here, since=now, due_at=now)
                self._alerts.setdefault(_mark(new), new).seen_at = now
        self._keep_alive(troubles)
        for alert in self._alerts.values():
            if alert.admin_id in self._admins:
                self._settle(alert, has_passed=alert.trouble in well)
        self._forget(well)

    def _keep_alive(self, troubles: Collection[str]) -> None:
        for trouble in troubles:
            for name in marks.ages(f"mailed.{trouble}."):
                marks.put(name)
        if troubles:
            with suppress(Error):
                Alert.objects.filter(trouble__in=troubles).update(seen_at=timezone.now())

    def _settle(self, alert: Alert, has_passed: bool) -> None:
        with marks.turn() as is_our_turn:
            if not is_our_turn:
                return
            if _mark(alert) in marks.ages(_mark(alert)):
                alert.due_at = None
            if not self._claim(alert):
                return
            try:
                self._send(alert, has_passed)
            except (Undelivered, ValueError) as error:
                logger.warning("An admin could not be told of %s yet: %s", alert.trouble, error)
                alert.due_at = timezone.now() + min((timezone.now() - alert.since) / 4, LONGEST_PAUSE)
            else:
                alert.due_at, alert.seen_at = None, timezone.now()
                marks.put(_mark(alert))
            with suppress(Error):
                _row(alert).update(due_at=alert.due_at, seen_at=alert.seen_at)

    def _claim(self, alert: Alert) -> bool:
        """Bring the row and this process's copy into step, and say whether to send now."""
        now = timezone.now()
        fields = {name: getattr(alert, name) for name in ("detail", "since", "seen_at", "due_at")}
        try:
            row = _row(alert).first()
            if row is None and alert.pk:
                # Another process has seen it through, and forgotten it.
                alert.due_at = None
            if row is None:
                row = Alert.objects.get_or_create(fields, trouble=alert.trouble, admin_id=alert.admin_id)[0]
            alert.pk, alert.since = row.pk, row.since
            if alert.due_at is None:
                if row.due_at:
                    _row(alert).update(due_at=None)
                return False
            alert.due_at = row.due_at
            return _is_due(row.due_at) and bool(
                _row(alert).filter(due_at=row.due_at).update(due_at=now + LEASE)
            )
        except Error:
            return _is_due(alert.due_at)

    def _send(self, alert: Alert, has_passed: bool) -> None:
        since = f"{alert.since:%Y-%m-%d %H:%M} UTC"
        lines = [f"The check “{alert.trouble}” of {settings.BASE_URL} failed at {since}:", alert.detail]
        if has_passed:
            lines.append("It has passed since. This mail could not be sent earlier.")
        else:
            lines.append("`triapon doctor` shows how things stand. You get no further mail while this lasts.")
        subject = f"Triapon {'was' if has_passed else 'is'} unwell: {alert.trouble}"
        name = f"alert-{alert.trouble.replace(' ', '-')}-{alert.admin_id}-{alert.since.timestamp():.0f}"
        mail.send(messages.build(Letter(subject, subject, lines), to=self._admins[alert.admin_id], name=name))

    def _forget(self, well: Collection[str]) -> None:
        now, quiet = timezone.now(), quiet_time()
        for name, alert in list(self._alerts.items()):
            if alert.trouble in well and now - alert.seen_at > (GIVE_UP_AFTER if alert.due_at else quiet):
                del self._alerts[name]
        for name, seconds in marks.ages("mailed.").items():
            if name.split(".")[1] in well and seconds > quiet.total_seconds():
                marks.remove(name)
        sent = Q(due_at=None, seen_at__lt=now - quiet)
        over = Alert.objects.filter(sent | Q(seen_at__lt=now - GIVE_UP_AFTER), trouble__in=well)
        with suppress(Error):
            # Looking first keeps a well site from taking SQLite's write lock.
            if over.exists():
                over.delete()


def _is_due(moment: datetime | None) -> bool:
    return moment is not None and moment <= timezone.now()

"""Each Watcher stands for a process, and each data folder for a machine."""

import sys
import threading
from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.db import OperationalError, connection

from games.players.models import Player
from tests.support.servers import Smtp
from triapon_site.models import Alert
from triapon_site.operations.monitoring import alerts, checks
from triapon_site.operations.monitoring.watcher import Watcher


@pytest.fixture
def failing(monkeypatch, settings, tmp_path):
    """The names of the checks that fail."""
    settings.DATA_DIR, names = tmp_path, set()

    def run():
        return [
            checks.Finding(name, name not in names, "see redis://:hunter2@x") for name in ("disk", "bots")
        ]

    monkeypatch.setattr(checks, "run", run)
    return names


@pytest.fixture
def smtp(settings):
    with Smtp() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture
def root(db):
    return Player.objects.create(username="root", email="root@example.org", is_staff=True)


@pytest.fixture
def look(time):
    def look(*watchers, times=2):
        for _ in range(times):
            time.shift(30)
            for watcher in watchers:
                watcher.look()

    return look


def sent(smtp):
    return sorted((mail["To"].partition("@")[0], mail["Subject"]) for mail in smtp.messages)


def refusing(*verbs):
    def execute(run, sql, *rest):
        if sql.startswith(verbs):
            raise OperationalError("database or disk is full")
        return run(sql, *rest)

    return connection.execute_wrapper(execute)


def test_each_admin_gets_one_mail_for_each_trouble(root, ada, failing, smtp, look, caplog):
    Player.objects.create(username="two", email="two@example.org", is_staff=True)
    Player.objects.create(username="gone", email="gone@example.org", is_staff=True, is_active=False)
    Player.objects.create(username="silent", is_staff=True)
    watchers = Watcher(), Watcher()
    failing |= {"disk", "bots"}
    look(*watchers, times=1)
    assert sent(smtp) == caplog.messages == []
    look(*watchers, times=30)
    look(Watcher())
    assert sent(smtp) == [
        (to, f"Triapon is unwell: {name}") for to in ("root", "two") for name in ("bots", "disk")
    ]
    assert "hunter2" not in str(smtp.messages[0])
    failing.remove("disk")
    look(*watchers)
    said = [
        record.getMessage().split(": see")[0] for record in caplog.records if record.name == "triapon.watch"
    ]
    assert said == ["The site is unwell. disk", "The site is unwell. bots", "Well again: disk"]


def test_a_trouble_is_new_only_after_a_quiet_time(root, failing, smtp, look):
    watchers = Watcher(), Watcher()
    for quiet_looks, mails in ((2, 1), (12, 1), (12, 2)):
        failing.add("disk")
        look(*watchers)
        assert len(smtp.messages) == mails
        failing.clear()
        look(*watchers, times=quiet_looks)
    assert not Alert.objects.exists()


def test_machines_that_look_at_once_send_one_mail(transactional_db, failing, smtp, monkeypatch):
    Player.objects.create(username="root", email="root@example.org", is_staff=True)
    monkeypatch.setattr(alerts.marks, "turn", lambda: nullcontext(True))
    monkeypatch.setattr(alerts.marks, "ages", lambda prefix: {})
    barrier = threading.Barrier(6)

    def machine():
        barrier.wait()
        alerts.Alerter().update({"disk": "full"}, ())
        connection.close()

    threads = [threading.Thread(target=machine) for _ in range(barrier.parties)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(smtp.messages) == 1


def test_a_mail_that_could_not_go_is_sent_late_even_after_a_restart(root, failing, smtp, look):
    smtp.stop()
    watcher = Watcher()
    failing.add("disk")
    look(watcher, times=4)
    failing.clear()
    look(watcher, times=20)
    smtp.start()
    look(Watcher(), Watcher(), times=30)
    assert sent(smtp) == [("root", "Triapon was unwell: disk")]


def test_one_refused_admin_holds_up_no_other(root, failing, smtp, look):
    Player.objects.create(username="two", email="two@example.org", is_staff=True)
    smtp.refuse = lambda address: "550 5.1.1 No such user" if address == root.email else None
    failing.add("disk")
    look(Watcher(), times=5)
    assert sent(smtp) == [("two", "Triapon is unwell: disk")]


def test_another_process_sends_what_a_dead_one_had_claimed(root, failing, smtp, look, monkeypatch, time):
    failing.add("disk")
    with monkeypatch.context() as patch:
        patch.setattr(alerts.mail, "send", lambda message: sys.exit())
        with pytest.raises(SystemExit):
            look(Watcher())
    other = Watcher()
    look(other)
    assert sent(smtp) == []
    time.shift(alerts.LEASE)
    look(other)
    assert len(smtp.messages) == 1


@pytest.mark.parametrize("verbs", [("INSERT", "UPDATE", "DELETE"), ("",)], ids=["full", "away"])
def test_one_mail_goes_without_the_database(transactional_db, failing, smtp, look, verbs, settings, tmp_path):
    Player.objects.create(username="root", email="root@example.org", is_staff=True)
    watchers = Watcher(), Watcher()
    look(*watchers)
    failing.add("disk")
    with refusing(*verbs):
        look(*watchers, times=20)
    assert len(smtp.messages) == 1
    look(*watchers)
    settings.DATA_DIR = tmp_path / "marks"
    look(Watcher())
    assert len(smtp.messages) == 1


def test_a_mail_that_never_goes_is_given_up(root, failing, smtp, look, time):
    smtp.stop()
    watcher = Watcher()
    failing.add("disk")
    look(watcher)
    failing.clear()
    assert Alert.objects.exists()
    time.shift(timedelta(days=8))
    look(watcher)
    assert not Alert.objects.exists()

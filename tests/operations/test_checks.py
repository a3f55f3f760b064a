import io
import subprocess
import sys
import threading
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.core.wsgi import get_wsgi_application
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client as Browser
from django.utils import timezone

from games.notifications.models import Notice
from games.play.models import Game
from games.service import heartbeat, queueing
from games.service.models import Heartbeat, Hold, Mailbox
from tests.operations.test_running import scrape
from tests.support.games import Match
from tests.support.servers import free_port, wait_for
from triapon_site.operations.monitoring import checks, health, marks


@pytest.fixture
def troubles(db, settings, tmp_path, time):
    """Asks /readyz, the metrics and doctor, which must agree. The web and the sweep are alive."""
    settings.DATA_DIR, settings.METRICS_TOKEN = tmp_path, "scraper"

    def ask(after=0, *, is_running=True):
        time.shift(after)
        if is_running:
            heartbeat.beat()
            heartbeat.note_sweep()
        response = Browser().get("/readyz", headers={"Host": "10.0.0.7"})
        names = response.json().get("troubles", [])
        expected = (503, {"status": "unwell", "troubles": names}) if names else (200, {"status": "ok"})
        assert (response.status_code, response.json()) == expected
        values = scrape("scraper")
        assert [key[1] for key, value in values.items() if key[0] == "triapon_trouble" and value] == names
        assert values[("triapon_ready",)] == (not names)
        out = io.StringIO()
        # No worker runs here, and doctor does not wait for one.
        with pytest.raises(CommandError):
            call_command("doctor", wait=-1, stdout=out)
        ask.doctor = out.getvalue()
        failed = [line[6:].partition(":")[0] for line in ask.doctor.splitlines() if line.startswith("FAIL")]
        assert [name for name in failed if name not in ("mail", "mailbox") and "worker" not in name] == names
        assert Browser().get("/healthz").status_code == 200
        return names

    return ask


@pytest.mark.parametrize(("sweep", "limit"), [(30, 100), (1, 13), (600, 1810)])
def test_no_sweep_and_no_web_by_the_sweeps_own_pace(troubles, settings, sweep, limit):
    settings.SWEEP_SECONDS = sweep
    assert troubles(is_running=False) == ["scheduler", "web"]
    assert troubles() == troubles(limit, is_running=False) == []
    assert troubles(1, is_running=False) == ["scheduler", "web"]


def test_an_overdue_deadline_and_an_old_notice(troubles, ada, ben, cleo, worker):
    match = Match(ada, ben, cleo)
    Game.objects.filter(pk=match.id).update(deadline=timezone.now())
    assert troubles(135) == []
    assert troubles(1) == ["deadlines"]
    assert troubles(765) == ["deadlines", "outbox"]
    match.play("a1")
    worker.sweep("default")
    assert troubles() == []


def test_a_waiting_bot_is_excused_while_compiling_but_not_for_ever(troubles, ada, worker, time):
    Match("bot:2", ada, "bot:1")
    Notice.objects.all().delete()
    assert troubles(330) == []
    assert troubles(1) == ["bots"]
    marks.put(marks.COMPILING)
    assert troubles() == []
    assert "ok    bots worker: still compiling" in troubles.doctor
    time.shift(checks.LONGEST_COMPILING)
    marks.put(marks.COMPILING)
    assert troubles() == ["bots"]


def test_mail_that_cannot_be_sent(troubles, ada, ben, cleo, worker, settings, time):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    Match(ada, ben, cleo)
    worker.sweep("default")
    time.shift(61)
    worker.sweep("default")
    assert troubles() == []
    assert troubles(136) == ["sending"]


def test_a_mailbox_out_of_reach_and_the_timeouts_held_for_it(troubles, settings):
    settings.IMAP_URL, now = f"imap://play:secret@127.0.0.1:{free_port()}", timezone.now()
    Mailbox.objects.create(pk=1, failing_since=now)
    Hold.objects.create(game_id="x", ply=0, cause="mailbox", trouble_since=now, deadline=now)
    assert troubles() == []
    assert troubles(136) == ["replies", "held timeouts"]
    Hold.objects.update(given_up_at=timezone.now())
    assert troubles() == ["replies", "forced timeouts"]
    Mailbox.objects.update(failing_since=None)
    assert troubles(331) == []
    assert "gave up waiting after a day: 1 lost on time" in troubles.doctor


def test_a_backups_age_is_a_trouble_only_if_daily_ones_are_late(troubles, settings, time):
    assert troubles() == []
    Heartbeat.objects.update(backed_up_at=timezone.now())
    assert troubles(timedelta(days=3)) == []
    assert "ok    backup: the last is 3 days old" in troubles.doctor
    settings.KEPT_BACKUPS = 7
    assert troubles() == ["backup"]
    Heartbeat.objects.update(backed_up_at=timezone.now() - timedelta(hours=25))
    assert troubles() == []
    Heartbeat.objects.update(backed_up_at=None)
    MigrationRecorder.Migration.objects.update(applied=timezone.now())
    assert troubles() == []
    assert troubles(331) == ["backup"]


def test_a_dead_cache_and_a_dead_broker(troubles, settings, monkeypatch):
    location = f"redis://:hunter2@127.0.0.1:{free_port()}"
    settings.CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": location}
    }
    monkeypatch.setattr(queueing, "lengths", lambda: None)
    assert troubles() == ["broker", "cache"]
    assert "rate limits are off" in troubles.doctor
    assert "hunter2" not in troubles.doctor


def test_a_child_that_keeps_dying(troubles):
    for name in ("scheduler", "scheduler", "search", "web 1"):
        marks.note_death(name)
    assert troubles() == []
    marks.note_death("scheduler")
    assert troubles() == ["processes"]
    assert "scheduler died 3 times" in troubles.doctor
    assert troubles(331) == []


def test_the_supervisor_counts_deaths(site, settings):
    code = """
import django, os
django.setup()
from triapon_site.processes.supervisor import supervise
supervise({"frail": lambda: os._exit(1)})"""
    settings.DATA_DIR = site.env["TRIAPON_DATA_DIR"]
    environment = site.env | {"DJANGO_SETTINGS_MODULE": "triapon_site.settings"}
    with subprocess.Popen([sys.executable, "-c", code], env=environment) as supervisor:
        try:
            wait_for(lambda: "frail" in checks.dying_children(timedelta(minutes=5)), "three deaths")
        finally:
            supervisor.terminate()


def _away(*arguments):
    raise OperationalError("connection to db.internal refused")


def test_without_the_database_strangers_learn_only_that(db):
    with connection.execute_wrapper(_away):
        assert Browser().get("/readyz").json() == {"status": "unwell", "troubles": ["database"]}


def test_a_check_that_breaks_fails_alone(troubles, monkeypatch):
    monkeypatch.setitem(checks._WITH_DATABASE, "bots", lambda: 1 / 0)
    assert troubles() == ["bots"]


def test_readyz_checks_once_a_second_and_only_reads(db, time, django_assert_max_num_queries):
    browser = Browser()
    for _ in range(2):
        with django_assert_max_num_queries(16) as queries:
            for _ in range(20):
                browser.get("/readyz")
        assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
        time.shift(health.FRESH_SECONDS)


def test_nobody_waits_behind_checks_that_hang(time, monkeypatch):
    readiness, started, released = health._Readiness(), threading.Event(), threading.Event()
    monkeypatch.setattr(checks, "run", list)
    assert readiness.troubles() == []

    def hang():
        started.set()
        released.wait(60)
        return []

    monkeypatch.setattr(checks, "run", hang)
    time.shift(health.FRESH_SECONDS)
    first = threading.Thread(target=readiness.troubles)
    first.start()
    assert started.wait(60)
    assert readiness.troubles() == []
    time.shift(6)
    assert readiness.troubles() == ["slow"]
    released.set()
    first.join()
    assert readiness.troubles() == []


@pytest.mark.parametrize("base_url", ["http://testserver", "https://play.example.org"])
def test_a_web_that_cannot_serve_knows_it(transactional_db, settings, tmp_path, time, base_url):
    settings.DATA_DIR, settings.BASE_URL = tmp_path, base_url
    settings.SECURE_SSL_REDIRECT = base_url.startswith("https")
    application = get_wsgi_application()
    assert health.can_serve(application)
    with connection.execute_wrapper(_away):
        assert not health.can_serve(application)
    for _ in range(3):
        marks.note_death("web 1")
    assert not health.can_serve(application)
    time.shift(31)
    assert health.can_serve(application)

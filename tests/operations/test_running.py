import json
import logging
from datetime import timedelta

import pytest
from django.test import Client as Browser
from prometheus_client.parser import text_string_to_metric_families

from games.play.models import Game
from games.players.accounts import create_guest
from games.players.models import Player
from tests.support.clients import Client
from tests.support.games import Match
from tests.support.servers import free_port
from triapon_site import datadir, tasks
from triapon_site.operations.logs import Formatter
from triapon_site.operations.monitoring.timings import Timings


def scrape(token):
    response = Browser().get("/metrics", headers={"Authorization": f"Bearer {token}"})
    assert response.status_code == 200
    samples = (
        sample for family in text_string_to_metric_families(response.text) for sample in family.samples
    )
    return {(sample.name, *sorted(sample.labels.values())): sample.value for sample in samples}


def test_healthz_answers_under_any_host_name(db):
    assert Browser().get("/healthz", headers={"Host": "10.0.0.7"}).json() == {"status": "ok"}


def test_metrics_are_for_the_operator_only(ada, settings):
    for header, status in (("", 401), ("Bearer ", 401), (f"Bearer {ada.token}", 403)):
        assert Browser().get("/metrics", headers={"Authorization": header}).status_code == status
    assert scrape(Client.for_new_player("root", is_staff=True).token)[("triapon_broker_up",)] == 1


def test_metrics_show_what_is_waiting_and_for_how_long(ada, ben, settings, time, worker):
    settings.METRICS_TOKEN = "for the scraper"
    Match("bot:1", ada, ben)
    time.shift(300)
    waiting = scrape("for the scraper")
    assert waiting[("triapon_oldest_waiting_bot_seconds",)] == 300
    assert waiting[("triapon_oldest_unsent_notice_seconds",)] == 300
    assert waiting[("triapon_last_sweep_timestamp_seconds",)] == 0
    assert waiting[("triapon_request_seconds_count", "/api/v1/games/<str:id>/join", "200", "POST")] >= 1
    assert ("triapon_queue_length", "bots") in waiting
    tasks.run_sweep()
    worker.run("default")
    done = scrape("for the scraper")
    assert (
        done[("triapon_oldest_waiting_bot_seconds",)] == done[("triapon_oldest_unsent_notice_seconds",)] == 0
    )
    assert done[("triapon_last_sweep_timestamp_seconds",)] > 0


def test_request_times_add_up_over_processes(tmp_path, monkeypatch):
    monkeypatch.setenv(datadir.METRICS_FOLDER, str(tmp_path))
    processes = Timings(), Timings()
    for timings, seconds in zip(processes * 2, (0.001, 0.25, 0.5, 60), strict=True):
        timings.observe("GET", "/", 200, seconds)
    for timings in processes:
        samples = next(timings.collect()).samples
        found = {each.labels.get("le", each.name.rpartition("_")[2]): each.value for each in samples}
        assert [found[name] for name in ("0.005", "0.1", "0.25", "10.0", "+Inf", "count")] == [
            1,
            1,
            2,
            3,
            4,
            4,
        ]
        assert found["sum"] == pytest.approx(60.751)


@pytest.mark.parametrize(
    "text",
    [
        "Internal Server Error: /verify/{}",
        "/reset/1-{}",
        "/api/v1/invitations/{}",
        "/calendar/{}.ics",
        "/undo-address/{}",
        "/unsubscribe/{}",
        "Bearer tri_{}",
        "whsec_{}",
        "cannot connect to redis://:{}@cache:6379/0",
        "to play+{}@example.org",
    ],
)
def test_log_lines_are_json_without_secrets(text):
    secret = "s3cr3tS3cr3tS3cr3tS3cr3t"
    record = logging.LogRecord("django", logging.ERROR, "", 0, "%s\nmore", (text.format(secret),), None)
    line = Formatter(as_json=True).format(record)
    assert (secret in line, "\n" in line) == (False, False)
    assert "[hidden]" in json.loads(line)["message"]


def test_abandoned_guests_are_pruned_and_other_peoples_games_are_not(ada, time, worker):
    alone, social, busy = (Client(create_guest()) for _ in range(3))
    shared = Match(social, ada, "bot:1")
    for match in (Match(alone, "bot:1", "bot:1"), shared):
        match.creator.post(f"{match.url}/resign")
    time.shift(timedelta(days=31))
    playing = Match(busy, "bot:1", "bot:1")
    worker.sweep("none")
    assert set(Player.objects.values_list("username", flat=True)) == {
        "ada",
        busy.name,
        f"deleted-{social.player.pk}",
    }
    assert set(Game.objects.values_list("pk", flat=True)) == {shared.id, playing.id}


@pytest.mark.live
@pytest.mark.once
def test_doctor_names_each_part_that_is_unwell(site):
    site.add_user("ada")
    site.env["EMAIL_URL"] = f"smtp://127.0.0.1:{free_port()}"
    done = site.run("doctor", "--wait", "0.2")
    failed = [line.split(":")[0][6:] for line in done.stdout.splitlines() if line.startswith("FAIL")]
    assert failed == ["default worker", "bots worker", "analysis worker", "scheduler", "web", "mail"]
    assert "ok    backup: none yet" in done.stdout
    assert done.returncode == 1


@pytest.mark.live
@pytest.mark.once
def test_behind_a_proxy_with_https(site):
    site.env |= {"TRIAPON_BASE_URL": "https://play.example.org", "TRIAPON_PROXY_COUNT": "1"}
    site.env |= {"TRIAPON_RATE_LIMITS": "on", "TRIAPON_LOG_REQUESTS": "on"}
    check = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert check.returncode == 0, check.stderr
    site.start("web")
    client = site.client()
    client.headers["Host"] = "play.example.org"
    assert client.get("/lobby").headers["Location"] == "https://play.example.org/api/v1/lobby"
    client.headers["X-Forwarded-Proto"] = "https"

    def guess(forwarded):
        body = {"username": "nobody", "password": "wrong"}
        return client.post("/tokens", json=body, headers={"X-Forwarded-For": forwarded}).status_code

    assert 429 in [guess(f"198.51.100.{forged}, 192.0.2.1") for forged in range(22)]
    assert guess("192.0.2.2") == 401
    lines = [json.loads(line) for line in site.log.splitlines() if line.startswith("{")]
    assert (lines[-1]["route"], lines[-1]["status"]) == ("/api/v1/tokens", 401)

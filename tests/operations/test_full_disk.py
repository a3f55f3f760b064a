"""On a real file system that is full. These skip where none can be mounted."""

import os

import httpx
import pytest
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection
from prometheus_client.parser import text_string_to_metric_families

from games.service.folder_broker import Transport
from tests.support.servers import Smtp, wait_for
from triapon_site import datadir
from triapon_site.operations.monitoring import checks, marks
from triapon_site.operations.monitoring.timings import Timings


@pytest.mark.parametrize(("how", "words"), [("fill", "is full"), ("use_up_inodes", "no inode")])
def test_the_check_sees_it_and_nothing_else_breaks(db, disk, settings, monkeypatch, how, words):
    settings.DATA_DIR = disk.folder
    monkeypatch.setenv(datadir.METRICS_FOLDER, str(disk.folder))
    monkeypatch.setenv("TRIAPON_DATA_DIR", str(disk.folder))

    def finding():
        return next(each for each in checks.run() if each.name == "disk")

    assert finding().is_well
    getattr(disk, how)()
    assert (finding().is_well, words in finding().detail) == (False, True)
    marks.note_death("web")
    assert marks.deaths(60) == (["web"] if how == "fill" else [])
    datadir.share_metrics(8000)
    one, other = Timings(), Timings()
    one.observe("GET", "/lost", 200, 0.1)
    one.observe("GET", "/", 200, 0.1)
    disk.make_room()
    one.observe("GET", "/", 200, 0.1)
    counts = {s.labels["route"]: s.value for s in next(other.collect()).samples if s.name.endswith("count")}
    assert counts == {"/": 2}


def test_the_secret_key_is_whole_or_absent(disk):
    disk.fill()
    with pytest.raises(ImproperlyConfigured, match="No space left"):
        datadir.kept_secret_key(disk.folder)
    disk.make_room()
    key = datadir.kept_secret_key(disk.folder)
    disk.fill()
    with pytest.raises(OSError, match="No space left"):
        datadir.replace_secret_key(disk.folder, "another")
    assert datadir.kept_secret_key(disk.folder) == key
    assert sorted(os.listdir(disk.folder)) == ["filler", "secret_key"]


def test_the_embedded_broker_still_delivers_and_leaves_no_draft(disk):
    with Connection(transport=Transport, transport_options={"folder": str(disk.folder)}) as broker:
        queue = broker.SimpleQueue("full")
        queue.put("before")
        disk.fill()
        with pytest.raises(Exception, match="No space left"):
            queue.put("during")
        assert not list(disk.folder.glob("full/*.draft"))
        assert queue.get(timeout=30).payload == "before"


@pytest.mark.live
@pytest.mark.slow
def test_serve_outlives_a_full_disk_and_reports_it_once(disk, site):
    site.env |= {"TRIAPON_DATA_DIR": str(disk.folder), "TRIAPON_METRICS_TOKEN": "scraper"}

    def get(path, **options):
        return httpx.get(site.url + path, timeout=60, trust_env=False, **options)

    def troubles():
        return get("/readyz").json().get("troubles", [])

    def mails(name):
        return [mail for mail in smtp.messages if mail["Subject"] == f"Triapon is unwell: {name}"]

    with Smtp() as smtp:
        site.env["EMAIL_URL"] = smtp.url
        site.add_user("root", "--admin")
        site.start("serve", "--processes", "2")
        wait_for(lambda: get("/readyz").status_code == 200, "a well site")
        disk.fill()
        paths = ["/", "/lobby", "/sign-in", "/api/v1/lobby", "/api/v1/me", "/api/v1/games", "/nowhere"]
        assert all(get(path).status_code < 500 for path in paths * 3)
        wait_for(lambda: mails("disk"), "the mail")
        assert "disk" in troubles()
        scraped = get("/metrics", headers={"Authorization": "Bearer scraper"}).text
        values = {family.name: family.samples for family in text_string_to_metric_families(scraped)}
        assert values["triapon_ready"][0].value == 0
        assert "The web" not in site.log

        disk.make_room()
        wait_for(lambda: "Well again: disk" in site.log and not troubles(), "the recovery")
        assert (len(mails("disk")), site.log.count("The site is unwell. disk")) == (1, 1)

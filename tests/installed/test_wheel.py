"""The main job, from the wheel with its own dependencies alone."""

import signal

import psutil
import psycopg
import pytest

from tests.support import mail_programs, mailgun, newcomer
from tests.support.dovecot import Dovecot
from tests.support.servers import PgBouncer, Redis, Smtp, certificate, wait_for

pytestmark = [pytest.mark.live, pytest.mark.services, pytest.mark.slow, pytest.mark.xdist_group("installed")]

ROLES = [("worker", "default"), ("worker", "bots"), ("worker", "analysis"), ("scheduler",)]


def test_a_first_start_with_no_settings(site, installed):
    site.env |= {"DATABASE_URL": "", "REDIS_URL": ""}
    assert not (installed / "compiled").exists()
    server = site.start()
    assert all(f"{site.url}{path}" in site.log for path in ("/", "/api/v1/docs"))
    assert str(site.folder / "data" / "mail") in site.log
    newcomer.play_a_game(site, site.mails)
    newcomer.solve_todays_puzzle(site)
    anyone = site.client()
    for path in ("/", "/admin/login/", "/static/admin/css/base.css", "/api/v1/docs", "/api/v1/schema"):
        assert anyone.get(site.url + path).status_code == 200
    for language, marble in (("de", "Rote Murmel"), ("fr", "Bille rouge"), ("it", "Biglia rossa")):
        page = anyone.get(f"{site.url}/rules", headers={"Accept-Language": language}).text
        assert marble in page, "the scripts' catalogue"
        assert "Our ruling" not in page
    perft = site.run("engine", input=f"perft 2 {anyone.post('/positions').json()['position']}\nnonsense\n")
    assert [line.split()[0] for line in perft.stdout.splitlines()] == ["1980", "error"]
    children = psutil.Process(server.pid).children(recursive=True)
    server.send_signal(signal.SIGTERM)
    assert server.wait(60) == 0
    wait_for(lambda: not psutil.wait_procs(children, 0)[1], "the end")
    assert "Traceback" not in site.log


def test_separate_processes_behind_a_pooler_with_tls_to_redis_and_smtp(site, tmp_path):
    trusted = certificate(tmp_path)
    with (
        PgBouncer(site.env["DATABASE_URL"]) as pooler,
        Redis(trusted) as redis,
        Smtp(trusted) as smtp,
        Dovecot() as mailbox,
    ):
        site.env |= {
            "DATABASE_URL": pooler.url,
            "REDIS_URL": redis.url,
            "EMAIL_URL": smtp.url,
            "SSL_CERT_FILE": str(trusted),
            "TRIAPON_IMAP_URL": mailbox.url,
            "TRIAPON_REPLY_ADDRESS": "play@example.org",
            "TRIAPON_DAILY_BACKUPS": "1",
        }
        others = [site.spawn(*role) for role in ROLES]
        site.kill(site.start("web"))
        site.start("web")
        newcomer.play_a_game(site, lambda: smtp.messages)

        cleo = newcomer.sign_up(site, "cleo", lambda: smtp.messages)
        url = f"/games/{cleo.post('/games', json={'seats': ['cleo', 'bot:2', 'bot:3']}).json()['id']}"
        turn = newcomer.mail_to(lambda: smtp.messages, "cleo", "your turn")
        mailbox.deliver(mail_programs.gmail("e3", turn).as_bytes())
        wait_for(lambda: cleo.get(url).json()["ply"] == 3, "the reply and the bots", 300)
        assert cleo.get(url).json()["moves"][0] == "e3"
        newcomer.solve_todays_puzzle(site)

        doctor = site.run("doctor", "--wait", "120")
        assert doctor.returncode == 0, doctor.stdout
        assert cleo.get(f"{site.url}/readyz").status_code == 200
        assert cleo.get("/me/export").json()["games"]
        assert len(list(site.folder.glob("data/backups/daily-*.backup"))) == 1
        assert [process.poll() for process in others] == [None] * len(ROLES)
        assert "Traceback" not in site.log
        with psycopg.connect(pooler.url, autocommit=True, prepare_threshold=None) as database:
            assert {database.execute("SHOW lock_timeout").fetchone()[0] for _ in range(16)} == {"5s"}

        site.kill()
        assert site.run("backup", "site.backup").returncode == 0
        assert site.run("restore", "--force", "site.backup").returncode == 0


def test_a_provider_needs_the_extra_and_then_carries_mail_replies_and_bounces(site, anymail_extra):
    with mailgun.Mailgun() as provider:
        site.env |= provider.env
        refused = site.run("sendtestemail", "ada@example.org")
        assert refused.returncode != 0
        assert 'needs the extra "anymail"' in refused.stderr
        assert "Traceback" not in refused.stderr

        site.env["PYTHONPATH"] = str(anymail_extra)
        site.start("web")
        site.spawn("worker", "default")
        site.spawn("scheduler")
        ada, ben = (newcomer.sign_up(site, name, lambda: provider.messages) for name in ("ada", "ben"))
        url = f"/games/{ada.post('/games', json={'seats': ['ada', 'ben', 'bot:1']}).json()['id']}"
        ben.post(f"{url}/join").raise_for_status()
        reply = mail_programs.gmail("e3", newcomer.mail_to(lambda: provider.messages, "ada", "your turn"))
        reply.add_attachment(bytes(500_000), "image", "jpeg", filename="photo.jpg")
        outside, hooks = site.client(), f"{site.url}/anymail/mailgun"
        assert (
            outside.post(f"{hooks}/inbound_mime/", data=mailgun.forwarded(reply, "other")).status_code == 401
        )
        assert outside.post(f"{hooks}/inbound_mime/", data=mailgun.forwarded(reply)).status_code == 200
        assert ada.get(url).json()["moves"] == ["e3"]

        turn = newcomer.mail_to(lambda: provider.messages, "ben", "your turn")
        outside.post(f"{hooks}/tracking/", json=mailgun.failed(turn, 550, "No such user")).raise_for_status()
        assert "No such user" in ben.get("/me/notifications").json()["suspended"]
        assert "Traceback" not in site.log

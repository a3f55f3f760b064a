import signal
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.support import newcomer
from tests.support.servers import Smtp, free_port, is_listening, wait_for
from tests.support.site import Site
from tests.support.streams import Listener

pytestmark = pytest.mark.live

ROOT = Path(__file__).parents[2]


def _are_gone(processes):
    return not any(process.is_running() and process.status() != "zombie" for process in processes)


def test_what_is_run_apart_is_finished_and_leaves_nothing_in_the_caller(tmp_path):
    code = """
import pathlib, sys, time, django
django.setup()
from triapon_site.processes.supervisor import run_apart
def job():
    import this
    time.sleep(0.3)
    pathlib.Path("done").touch()
run_apart({"job": job})
assert pathlib.Path("done").exists() and "this" not in sys.modules"""
    with Site(tmp_path) as site:
        environment = site.env | {"DJANGO_SETTINGS_MODULE": "triapon_site.settings"}
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)


@pytest.mark.once
def test_a_whole_game_over_http_with_a_real_worker_and_smtp_server(site):
    with Smtp() as smtp:
        site.env["EMAIL_URL"] = smtp.url
        server = site.start()
        newcomer.play_a_game(site, lambda: smtp.messages)
        assert site.run("doctor", "--wait", "120").returncode == 0
    assert "Traceback" not in site.log
    children = psutil.Process(server.pid).children(recursive=True)
    web = [child for child in children if any(c.laddr.port == site.port for c in child.net_connections())]
    assert {"llvmlite" in str(process.memory_maps()) for process in web} == {False}
    server.send_signal(signal.SIGTERM)
    assert server.wait(60) == 0
    wait_for(lambda: _are_gone(children), "the end")


@pytest.mark.once
@pytest.mark.slow
def test_killing_every_process_loses_no_move_no_bot_and_no_mail(site):
    ada, ben = site.add_user("ada"), site.add_user("ben")
    key = (site.folder / "data" / "secret_key").read_text()
    site.start("web")
    url = f"/games/{ada.post('/games', json={'seats': ['ada', 'bot:2', 'ben']}).json()['id']}"
    ben.post(f"{url}/join").raise_for_status()
    assert ada.post(f"{url}/moves", json={"move": "e3"}).status_code == 201
    site.kill()
    site.empty_broker()
    server = site.start()
    assert newcomer.persons_turn(ben, url)["moves"][0] == "e3"
    assert "e3" in newcomer.text_of(newcomer.mail_to(site.mails, "ben", "your turn"))
    assert (site.folder / "data" / "secret_key").read_text() == key

    children = psutil.Process(server.pid).children()
    [searching] = [child for child in children if "llvmlite" in str(child.memory_maps())]
    workers = searching.children()
    assert len(workers) == 2
    for worker in workers:
        worker.kill()
    wait_for(lambda: site.log.count("starting another") == 2, "new searching workers")
    assert ben.post(f"{url}/moves", json={"move": ben.get(url).json()["legal_moves"][0]}).status_code == 201
    assert ada.post(f"{url}/moves", json={"move": ada.get(url).json()["legal_moves"][0]}).status_code == 201
    assert newcomer.persons_turn(ben, url)["ply"] == 5

    everyone = psutil.Process(server.pid).children(recursive=True)
    for child in children[1:]:
        child.kill()
    wait_for(lambda: site.log.count("starting another") >= len(children) + 1, "the restarts")
    server.kill()
    wait_for(lambda: not is_listening(site.port) and _are_gone(everyone), "the orphans to leave")


@pytest.mark.once
def test_the_example_client_plays_as_a_bot_account_and_streams_of_every_process_tell(site):
    ada = site.add_user("ada")
    token = site.run("adduser", "robot", "--bot").stdout.split()[-1]
    server = site.start("web", "--processes", "2")
    streams = [Listener(site.port, "/events", Authorization=ada.headers["Authorization"]) for _ in range(8)]
    command = [sys.executable, ROOT / "examples" / "bot_client.py", site.url, token]
    with subprocess.Popen(command, env={"no_proxy": "*"}) as client:
        try:
            url = f"/games/{ada.post('/games', json={'seats': ['robot', 'ada', 'bot:1']}).json()['id']}"
            for stream in streams:
                stream.until("game", ply=1, id=url[-8:])
        finally:
            client.kill()
    assert ada.get("/players/robot").json()["bot"] is True
    server.terminate()
    for stream in streams:
        # One that is cut off raises IncompleteRead.
        stream.response.read()
        stream.close()
    assert "Traceback" not in site.log


@pytest.mark.once
def test_a_port_in_use_gets_one_clear_line(site):
    with socket.create_server(("127.0.0.1", site.port)):
        done = site.run("serve", "--port", str(site.port))
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert f"port {site.port}: address already in use" in done.stderr


@pytest.mark.once
@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{port}/x", "cannot reach the database"),
        ("DATABASE_URL", "hunter2", "DATABASE_URL must be a URL that starts with postgres://"),
        ("TRIAPON_SWEEP_SECONDS", "soon", "TRIAPON_SWEEP_SECONDS must be a number"),
        ("TRIAPON_REPLY_ADDRESS", "play", "must be a bare address"),
        ("TRIAPON_DATA_DIR", "/dev/null/data", "cannot make the data folder"),
    ],
)
def test_a_bad_setting_gets_one_clear_line(site, name, value, reason):
    site.env[name] = value.format(port=free_port())
    done = site.run("serve", "--port", str(site.port))
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert reason in done.stderr
    assert "hunter2" not in done.stderr

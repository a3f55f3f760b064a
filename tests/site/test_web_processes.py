import json
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from tests.site.wire import answer, ask, chunked, connect, head
from tests.support.servers import wait_for

pytestmark = [pytest.mark.live, pytest.mark.once]


def _check_bodies(site, ada):
    until = f"{datetime.now(UTC) + timedelta(hours=2):%Y-%m-%dT%H:%M:%SZ}"
    chunks = iter([b'{"until"', f': "{until}"}}'.encode()])
    assert ada.post("/me/vacation", content=chunks).json()["until"] == until
    assert ada.post("/positions", content=iter([b" " * 140_000] * 2)).status_code == 413
    assert ask(site.port, head("POST", "/admin/login/", "Content-Length: 120000000"))[0] == 413


def test_the_web_outlasts_stalled_uploads_and_a_dead_process_and_stops_gracefully(site):
    ada = site.add_user("ada")
    server = site.start("web", "--processes", "2")
    _check_bodies(site, ada)
    first, _ = psutil.Process(server.pid).children()
    first.kill()
    wait_for(lambda: "starting another" in site.log, "the restart")
    wait_for(lambda: len(psutil.Process(server.pid).children()) == 2, "the new process")
    before = psutil.Process(server.pid).children()
    server.send_signal(signal.SIGHUP)
    wait_for(lambda: not any(child.is_running() for child in before), "a restart on SIGHUP")
    wait_for(site.is_healthy, "the site")
    with ExitStack() as stack:
        start = head("POST", "/api/v1/positions", "Content-Length: 2", "Expect: 100-continue")
        stalled = [stack.enter_context(connect(site.port, start + b"{")) for _ in range(40)]
        assert all(client.recv(1, socket.MSG_PEEK) for client in stalled)
        assert site.is_healthy()
        server.send_signal(signal.SIGTERM)
        time.sleep(0.5)
        stalled[0].sendall(b"}")
        assert answer(stalled[0]).status == 200
        assert server.wait(60) == 0
    assert "Traceback" not in site.log


def test_the_wsgi_application_works_alone(site):
    ada = site.add_user("ada")
    command = [sys.executable, "-m", "gunicorn", "-b", f"127.0.0.1:{site.port}", "triapon_site.wsgi"]
    environment = site.env | {"HOME": str(site.folder), "XDG_RUNTIME_DIR": str(site.folder)}
    site.processes.append(subprocess.Popen(command, env=environment, cwd=site.folder, start_new_session=True))
    wait_for(site.is_healthy, "gunicorn")
    _check_bodies(site, ada)
    for header, part in (("Content-Length: 9", b""), ("Transfer-Encoding: chunked", chunked(b"{}")[:-6])):
        with connect(site.port, head("POST", "/api/v1/positions", header) + part) as client:
            client.shutdown(socket.SHUT_WR)
            assert "cut short" in json.load(answer(client))["detail"]
    beat = "from games.service import heartbeat; assert heartbeat.current().web_at"
    assert site.run("shell", "--no-imports", "-c", beat).returncode == 0

"""Throwaway PostgreSQL, Redis and SMTP servers on loopback.

`python -m tests.support.servers COMMAND…` runs a command with the first two named in its environment.
"""

import email
import email.policy
import glob
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import psycopg
from aiosmtpd.controller import Controller


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=120):
    """What `condition` returns once that is true."""
    end = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < end, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def new_database(server_url):
    """The URL of a new, empty database on that server."""
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"


def _program(name):
    found = shutil.which(name) or max(glob.glob(f"/usr/lib/postgresql/*/bin/{name}"), default=None)
    assert found, f"{name} is not installed"
    return found


class _Server:
    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()


class Postgres(_Server):
    def __init__(self, *, is_durable=False):
        self.port, self.folder = free_port(), Path(tempfile.mkdtemp(prefix="triapon-postgres-"))
        self.url = f"postgres://triapon@127.0.0.1:{self.port}/postgres"
        # PostgreSQL will not run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "-U", "triapon", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        fsync = "on" if is_durable else "off"
        self._options = (
            f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={fsync} -c max_connections=300"
        )

    def _run(self, name, *arguments, check=True):
        command = [_program(name), "-D", str(self.folder), *arguments]
        subprocess.run(command, user=self._user, cwd=self.folder, check=check, stdout=subprocess.DEVNULL)

    def start(self):
        self._run("pg_ctl", "start", "-w", "-l", str(self.folder / "log"), "-o", self._options)

    def stop(self):
        """Without a checkpoint, as a crash would."""
        self._run("pg_ctl", "stop", "-m", "immediate", check=False)

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(_Server):
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [_program("redis-server"), "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        wait_for(lambda: is_listening(self.port), "Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()


class Smtp(_Server):
    """Keeps what it accepts in `messages`. `refuse(address)` may give a reply such as "451 later"."""

    def __init__(self):
        self.port, self.messages, self._controller = free_port(), [], None
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.refuse = lambda address: None

    def start(self):
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=60)
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if refusal := self.refuse(address):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


if __name__ == "__main__":
    with Postgres() as postgres, Redis() as redis:
        named = {"TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": redis.url}
        status = subprocess.run(sys.argv[1:], env=os.environ | named).returncode
    sys.exit(status)

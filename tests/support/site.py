"""The site as its real processes, reached over HTTP.

Under `bin/test --services` it runs on a PostgreSQL database and a Redis of its own.
"""

import contextlib
import email
import email.policy
import os
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import redis

from tests.support.servers import Redis, free_port, is_listening, new_database, wait_for

PASSWORD = "nine glass marbles"
_NOT_INHERITED = ("TRIAPON_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY")


class Site:
    """Change `env` before `start`."""

    def __init__(self, folder, *, command=(sys.executable, "-m", "triapon_site")):
        self.folder, self.command, self.port = Path(folder), list(command), free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)}
        self.env |= {
            "TRIAPON_DATA_DIR": str(self.folder / "data"),
            "TRIAPON_BASE_URL": self.url,
            "TRIAPON_SWEEP_SECONDS": "0.5",
            "TRIAPON_MIN_CLOCK_SECONDS": "1",
            "TRIAPON_TURN_MAIL_DELAY_SECONDS": "0",
            "TRIAPON_RATE_LIMITS": "off",
        }
        self.processes = []
        self._cleanup = contextlib.ExitStack()

    def __enter__(self):
        if server := os.environ.get("TEST_DATABASE_URL"):
            self.env["DATABASE_URL"] = new_database(server)
            self.env["REDIS_URL"] = self._cleanup.enter_context(Redis()).url
        return self

    def __exit__(self, *error):
        self.kill()
        self._cleanup.close()
        # pytest shows this only for a test that failed.
        sys.stderr.write(self.log[-8000:])

    @property
    def log(self):
        path = self.folder / "log"
        return path.read_text(errors="replace") if path.exists() else ""

    def spawn(self, *arguments):
        """Start `triapon ARGUMENTS` in a process group of its own."""
        with (self.folder / "log").open("a") as log:
            options = {"env": self.env, "cwd": self.folder, "stdout": log, "stderr": log}
            process = subprocess.Popen([*self.command, *arguments], start_new_session=True, **options)
        self.processes.append(process)
        return process

    def start(self, command="serve", *arguments):
        process = self.spawn(command, "--port", str(self.port), *arguments)
        wait_for(lambda: process.poll() is not None or self.is_healthy(), "the site")
        assert process.poll() is None, self.log
        return process

    def is_healthy(self):
        try:
            return httpx.get(f"{self.url}/healthz", timeout=5, trust_env=False).status_code == 200
        except httpx.TransportError:
            return False

    def kill(self, *processes):
        """SIGKILL to those processes and their children; by default to all."""
        for process in processes or list(self.processes):
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            self.processes.remove(process)
        if not self.processes:
            wait_for(lambda: not is_listening(self.port), "the port to be free")

    def empty_broker(self):
        if url := self.env.get("REDIS_URL"):
            redis.Redis.from_url(url).flushall()
        for message in self.folder.glob("data/broker/*/*.json"):
            message.unlink(missing_ok=True)

    def run(self, *arguments, **options):
        """Run `triapon ARGUMENTS` to its end."""
        options = {"capture_output": True, "text": True, "timeout": 300} | options
        return subprocess.run([*self.command, *arguments], env=self.env, cwd=self.folder, **options)

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        http = httpx.Client(base_url=f"{self.url}/api/v1", headers=headers, timeout=60, trust_env=False)
        return self._cleanup.enter_context(http)

    def add_user(self, name, *options):
        """A client for a new account, whose address is NAME@example.org."""
        done = self.run("adduser", name, "--email", f"{name}@example.org", *options)
        assert done.returncode == 0, done.stderr
        return self.client(done.stdout.split()[-1])

    def mails(self):
        """The `.eml` files, oldest first."""
        paths = sorted((self.folder / "data" / "mail").glob("*.eml"), key=lambda path: path.stat().st_mtime)
        return [email.message_from_bytes(path.read_bytes(), policy=email.policy.default) for path in paths]

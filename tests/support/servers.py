"""Throwaway PostgreSQL, PgBouncer, Redis and SMTP servers on loopback.

`python -m tests.support.servers COMMAND…` runs a command with PostgreSQL and Redis named in its environment.
"""

import email
import email.policy
import glob
import os
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import uuid
from datetime import UTC, datetime
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
from aiosmtpd.controller import Controller
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat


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
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    found = found or max(glob.glob(f"/usr/lib/postgresql/*/bin/{name}"), default=None)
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


class PgBouncer(_Server):
    """In transaction mode, in front of the database at `url`. Transactions take its connections in turn."""

    def __init__(self, url):
        self.port, self.folder = free_port(), Path(tempfile.mkdtemp(prefix="triapon-pgbouncer-"))
        server = urlsplit(url)
        self.url = f"postgres://{server.username}@127.0.0.1:{self.port}{server.path}"
        self.folder.chmod(0o755)
        (self.folder / "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={server.port} user={server.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\ndefault_pool_size = 8\n"
            "max_client_conn = 300\nserver_login_retry = 1\n"
        )

    def start(self):
        user = "nobody" if os.geteuid() == 0 else None
        self.process = subprocess.Popen([_program("pgbouncer"), "-q", self.folder / "ini"], user=user)
        wait_for(lambda: is_listening(self.port), "PgBouncer")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


def certificate(folder, host="127.0.0.1"):
    """One file with a self-signed certificate for that address, and its key."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={host}")
    dates = datetime(2020, 1, 1, tzinfo=UTC), datetime(2099, 1, 1, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), *dates)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(host))]), False)
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    path = Path(folder, f"{host}.pem")
    path.write_bytes(builder.sign(key, SHA256()).public_bytes(Encoding.PEM) + private)
    return path


class Redis(_Server):
    def __init__(self, certificate=None):
        self.port = free_port()
        self.url = f"redis{'s' if certificate else ''}://127.0.0.1:{self.port}/0"
        self._options = ["--port", str(self.port)]
        if certificate:
            self._options = ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
            self._options += ["--tls-cert-file", certificate, "--tls-key-file", certificate]

    def start(self):
        command = [_program("redis-server"), *self._options, "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        wait_for(lambda: is_listening(self.port), "Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()


class Smtp(_Server):
    """Keeps what it accepts in `messages`. `refuse(address)` may give a reply such as "451 later"."""

    def __init__(self, certificate=None):
        self.port, self.messages, self._controller, self._tls = free_port(), [], None, None
        self.url = f"smtp{'+ssl' if certificate else ''}://127.0.0.1:{self.port}"
        if certificate:
            self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            self._tls.load_cert_chain(certificate)
        self.refuse, self.data_refusal = (lambda address: None), None

    def start(self):
        self._controller = Controller(self, "127.0.0.1", self.port, ready_timeout=60, ssl_context=self._tls)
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
        if self.data_refusal:
            return self.data_refusal
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


if __name__ == "__main__":
    with Postgres() as postgres, Redis() as redis:
        named = {"TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": redis.url}
        status = subprocess.run(sys.argv[1:], env=os.environ | named).returncode
    sys.exit(status)

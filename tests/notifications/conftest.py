import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from games.notifications.channels import safe_http


class Receiver(ThreadingHTTPServer):
    """A web server on loopback. It keeps each request, and answers with `status` or by `answer`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests, self.status, self.answer = [], 204, None
        self.url = f"http://hooks.test:{self.server_port}/hook"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(self)
        if self.server.answer:
            self.server.answer(self)
        else:
            self.send_response(self.server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    do_GET = do_POST

    def log_message(self, *arguments):
        pass


@pytest.fixture
def names(monkeypatch):
    """A fake resolver, as a dictionary. Nothing can connect beyond loopback, even if the guard is broken."""
    known, connect = {"hooks.test": ["127.0.0.1"]}, socket.create_connection

    def resolve(host):
        if host not in known:
            raise socket.gaierror("unknown name")
        return known[host]

    def only_loopback(address, *arguments, **options):
        assert address[0] == "127.0.0.1"
        return connect(address, *arguments, **options)

    monkeypatch.setattr(safe_http, "resolve", resolve)
    monkeypatch.setattr(socket, "create_connection", only_loopback)
    return known


@pytest.fixture
def receiver(names, settings):
    settings.ALLOW_PRIVATE_WEBHOOKS = True
    with Receiver() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()

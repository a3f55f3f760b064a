"""The ASGI application.

Django's own is not used: it takes a thread and a database connection for each open request, and stores a
body of any size before a middleware can refuse it.
"""

from contextlib import closing
from tempfile import SpooledTemporaryFile

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, ASGISendEvent, HTTPScope, Scope
from django.conf import settings

from games.service.problems import AddressTooLong, HeadersTooLarge, Problem
from games.text.refusals import requests
from triapon_site.front import bodies
from triapon_site.front.environ import environ_of
from triapon_site.front.pool import Pool
from triapon_site.front.tail import TAIL, Tail

MAX_ADDRESS_BYTES = 8 * 1024
MAX_HEAD_BYTES = 64 * 1024
LINGER_SECONDS = 5.0


def _check_head(scope: HTTPScope) -> None:
    if len(scope["raw_path"]) + len(scope["query_string"]) > MAX_ADDRESS_BYTES:
        raise AddressTooLong(requests.ADDRESS_TOO_LONG(most=MAX_ADDRESS_BYTES))
    if sum(len(name) + len(value) for name, value in scope["headers"]) > MAX_HEAD_BYTES:
        raise HeadersTooLarge(requests.HEADERS_TOO_LARGE(most=MAX_HEAD_BYTES))


def _then_hang_up(send: ASGISendCallable, upload: bodies.Upload) -> ASGISendCallable:
    """For a refusal, after which the rest of the request may still be on its way."""

    async def send_last(message: ASGISendEvent) -> None:
        if message["type"] == "http.response.start":
            await send({**message, "headers": [*message["headers"], (b"connection", b"close")]})
        elif message["type"] == "http.response.body" and not message.get("more_body"):
            await send({**message, "more_body": True})
            await upload.discard(LINGER_SECONDS)
            await send({"type": "http.response.body", "body": b"", "more_body": False})
        else:
            await send(message)

    return send_last


class Router:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._open_tails: set[Tail] = set()

    async def __call__(self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        if scope["type"] != "http":
            return
        with closing(Tail()) as tail:
            await self._ask_django(scope, receive, tail.holding_open(send), tail)
            if tail.is_open:
                self._open_tails.add(tail)
                try:
                    await tail.send_rest(receive, send)
                finally:
                    self._open_tails.remove(tail)

    async def _ask_django(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable, tail: Tail
    ) -> None:
        environ, upload = environ_of(scope), bodies.Upload(receive)
        if scope["method"] == "GET":
            environ[TAIL] = tail
        # Only the admin's file of puzzles, or a mail by webhook, is ever large enough to leave memory.
        with SpooledTemporaryFile(settings.MAX_BODY_BYTES) as body:
            try:
                _check_head(scope)
                await upload.read_into(body, environ)
            except ConnectionResetError:
                return
            except Problem as problem:
                bodies.refuse(environ, problem)
                send = _then_hang_up(send, upload)
            await self._pool.respond(environ, receive, send)

    def end_streams(self) -> None:
        for tail in self._open_tails:
            tail.end()

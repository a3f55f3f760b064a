"""Request bodies. Django sees one only when it is whole and within its limit, however it was sent.

In place of any other it gets an empty body and a refusal, which `screening` turns into the answer.
"""

import asyncio
from collections.abc import Iterable
from functools import cache
from io import BytesIO
from typing import IO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from asgiref.typing import ASGIReceiveCallable
from django.conf import settings
from django.urls import reverse

from games.service.problems import Invalid, LengthRequired, Problem, TooLarge, TooSlow, Unavailable
from games.text.refusals import requests
from puzzles.catalog import csv_io
from triapon_site.provider import config as provider

REFUSAL = "triapon.refusal"
# A body has this long, and a second more for each BYTES_PER_SECOND that have come.
BODY_SECONDS = 20.0
BYTES_PER_SECOND = 4096


@cache
def _import_path() -> str:
    return reverse("admin:puzzles_import")


def size_limit(environ: WSGIEnvironment) -> int:
    # A reply comes by webhook with its attachments.
    if settings.MAIL_PROVIDER and environ.get("PATH_INFO", "").startswith(provider.WEBHOOKS):
        return provider.MAX_WEBHOOK_BYTES
    is_import = environ.get("PATH_INFO") == _import_path()
    return int(settings.MAX_BODY_BYTES) + (csv_io.MAX_BYTES if is_import else 0)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLarge(requests.UPLOAD_TOO_LARGE(most=limit, kilobytes=limit // 1024))


def declared_size(environ: WSGIEnvironment) -> int:
    """Raises Invalid and TooLarge."""
    text = str(environ.get("CONTENT_LENGTH") or 0).strip()
    if not text.isdecimal() or len(text) > 20:
        raise Invalid(requests.BAD_LENGTH)
    _check_size(int(text), size_limit(environ))
    return int(text)


def attach(environ: WSGIEnvironment, body: IO[bytes], size: int) -> None:
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    environ.update({"wsgi.input": body, "CONTENT_LENGTH": str(size)})


def refuse(environ: WSGIEnvironment, problem: Problem) -> None:
    attach(environ, BytesIO(), 0)
    environ[REFUSAL] = problem


def _store(chunk: bytes, body: IO[bytes]) -> None:
    try:
        body.write(chunk)
    except OSError as error:
        raise Unavailable(requests.UPLOAD_NOT_STORED(reason=error.strerror), retry_after=60) from None


class Upload:
    """A body on its way in, over ASGI."""

    def __init__(self, receive: ASGIReceiveCallable) -> None:
        self._receive = receive
        self.is_over = False

    async def _next_chunk(self) -> bytes:
        message = await self._receive()
        self.is_over = not message.get("more_body")
        if message["type"] != "http.request":
            raise ConnectionResetError
        return message["body"]

    async def read_into(self, body: IO[bytes], environ: WSGIEnvironment) -> None:
        """Raises a Problem, or ConnectionResetError if the client has left."""
        declared_size(environ)
        size, limit = 0, size_limit(environ)
        end = asyncio.get_running_loop().time() + BODY_SECONDS
        try:
            async with asyncio.timeout_at(end) as deadline:
                while not self.is_over:
                    chunk = await self._next_chunk()
                    size += len(chunk)
                    _check_size(size, limit)
                    _store(chunk, body)
                    if not deadline.expired():
                        deadline.reschedule(end + size / BYTES_PER_SECOND)
        except TimeoutError:
            self.is_over = True
            raise TooSlow(requests.TOO_SLOW) from None
        body.seek(0)
        attach(environ, body, size)

    async def discard(self, seconds: float) -> None:
        """Most clients read no answer until they have sent everything, and lose it if we hang up first."""
        try:
            async with asyncio.timeout(seconds):
                while not self.is_over:
                    await self._next_chunk()
        except (TimeoutError, ConnectionResetError):
            pass


def _read(environ: WSGIEnvironment) -> bytes:
    size, limit = declared_size(environ), size_limit(environ)
    is_chunked = "HTTP_TRANSFER_ENCODING" in environ
    is_terminated = environ.get("wsgi.input_terminated")
    if is_chunked and not is_terminated and not size:
        raise LengthRequired(requests.LENGTH_REQUIRED)
    try:
        body: bytes = environ["wsgi.input"].read(limit + 1 if is_terminated else size)
    except Exception as error:  # Each server has its own for a broken chunk.
        raise Invalid(requests.BAD_CHUNKS) from error
    _check_size(len(body), limit)
    if len(body) < size:
        raise Invalid(requests.CUT_SHORT)
    return body


def with_whole_bodies(django: WSGIApplication) -> WSGIApplication:
    """For another WSGI server. Django alone reads a chunked body as empty, and a cut one as whole."""

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            body = _read(environ)
            attach(environ, BytesIO(body), len(body))
        except Problem as problem:
            refuse(environ, problem)
        return django(environ, start_response)

    return application

"""Runs Django, as WSGI, on a few threads. None of them ever waits for a client."""

import asyncio
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar
from wsgiref.types import WSGIApplication, WSGIEnvironment

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable

THREADS = 8
_CHUNK_BYTES = 64 * 1024
_SPOOL_MEMORY_BYTES = 1024 * 1024

Result = TypeVar("Result")


class _Spool:
    """Holds what a thread has streamed until the client takes it. A large backlog goes to a file."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._lock = threading.Lock()
        self._sent = 0
        self.is_closed = False

    def write(self, chunk: bytes) -> None:
        with self._lock:
            if not self.is_closed:
                self._file.seek(0, os.SEEK_END)
                self._file.write(chunk)

    def read(self) -> bytes:
        with self._lock:
            self._file.seek(self._sent)
            chunk = self._file.read(_CHUNK_BYTES)
            self._sent += len(chunk)
            if self._sent and not chunk:
                self._file.truncate(0)
                self._sent = 0
            return chunk

    def close(self) -> None:
        with self._lock:
            self.is_closed = True


class _Response:
    """Made by a thread, and sent by the event loop."""

    def __init__(self, spool: _Spool) -> None:
        self._spool = spool
        self._loop = asyncio.get_running_loop()
        self._status = 500
        self._headers: list[tuple[bytes, bytes]] = []
        self._whole_body: bytes | None = None
        self.progress = asyncio.Event()

    def _start(self, status: str, headers: list[tuple[str, str]], *error: object) -> Callable[[bytes], None]:
        self._status = int(status[:3])
        self._headers = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
        return self._spool.write

    def make(self, django: WSGIApplication, environ: WSGIEnvironment) -> None:
        """All in one call, since a database connection, and so a cursor, belongs to one thread."""
        chunks: Any = django(environ, self._start)
        with closing(chunks):
            if not chunks.streaming or environ["REQUEST_METHOD"] == "HEAD":
                self._whole_body = b"" if chunks.streaming else chunks.content
                # With it, a client need not wait for the end of the connection to see a refusal.
                if self._whole_body and "Content-Length" not in chunks:
                    self._headers.append((b"content-length", b"%d" % len(self._whole_body)))
                return
            for chunk in chunks:
                if self._spool.is_closed:
                    break
                self._spool.write(chunk)
                if not self.progress.is_set():
                    self._loop.call_soon_threadsafe(self.progress.set)

    async def send(
        self, job: asyncio.Future[None], receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        await self.progress.wait()
        if job.done():
            job.result()
        await send(
            {
                "type": "http.response.start",
                "status": self._status,
                "headers": self._headers,
                "trailers": False,
            }
        )
        if self._whole_body is not None:
            await send({"type": "http.response.body", "body": self._whole_body, "more_body": False})
            return
        # With the request read, all that can still be received is that the client has left.
        departure = asyncio.ensure_future(receive())
        departure.add_done_callback(lambda _: self.progress.set())
        try:
            while not departure.done():
                self.progress.clear()
                if chunk := self._spool.read():
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                    # Sending to a quick client never yields to the others.
                    await asyncio.sleep(0)
                elif job.done():
                    # A failure leaves the answer unfinished, so that no client takes a part for the whole.
                    job.result()
                    await send({"type": "http.response.body", "body": b"", "more_body": False})
                    return
                else:
                    await self.progress.wait()
        finally:
            departure.cancel()


class Pool:
    def __init__(self, django: WSGIApplication, threads: int = THREADS) -> None:
        self._django = django
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="web")

    def run(self, job: Callable[[], Result]) -> Result:
        """From another thread: wait for a turn as a request does, and then for the job."""
        return self._threads.submit(job).result()

    async def respond(
        self, environ: WSGIEnvironment, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        with SpooledTemporaryFile(_SPOOL_MEMORY_BYTES) as file, closing(_Spool(file)) as spool:
            response = _Response(spool)
            job = asyncio.wrap_future(self._threads.submit(response.make, self._django, environ))
            job.add_done_callback(lambda _: response.progress.set())
            await response.send(job, receive, send)

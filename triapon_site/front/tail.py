"""Lets an answer go on after Django has made it, with no thread and no database connection.

So an event stream is an ordinary view, with the site's middleware, authentication and refusals.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, ASGISendEvent

# Where a view finds it, in `request.META`. Under another WSGI server there is none.
TAIL = "triapon.tail"
KEEP_ALIVE_SECONDS = 15.0
_KEEP_ALIVE = b": keep-alive\n\n"
MOST_UNSENT_BYTES = 1024 * 1024


class Tail:
    """`claim`, `write` and `end` are for any thread; the rest is for the event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._on_close: Callable[[], None] | None = None
        self._unsent = bytearray()
        self._news = asyncio.Event()
        self._has_ended = False
        self.is_open = False

    def claim(self, on_close: Callable[[], None]) -> None:
        """Keep the answer open, if it turns out a 200. `on_close` is called in any case."""
        self._on_close = on_close

    def write(self, chunk: bytes) -> None:
        self._loop.call_soon_threadsafe(self._append, chunk)

    def end(self) -> None:
        self._loop.call_soon_threadsafe(self._end)

    def _append(self, chunk: bytes) -> None:
        if len(self._unsent) > MOST_UNSENT_BYTES:
            self._end()
        if not self._has_ended:
            self._unsent += chunk
            self._news.set()

    def _end(self, *cause: object) -> None:
        self._has_ended = True
        self._news.set()

    def holding_open(self, send: ASGISendCallable) -> ASGISendCallable:
        """For Django's part of the answer."""

        async def send_first_part(message: ASGISendEvent) -> None:
            if message["type"] == "http.response.start" and self._on_close and message["status"] == 200:
                self.is_open = True
                headers = [header for header in message["headers"] if header[0].lower() != b"content-length"]
                await send({**message, "headers": headers})
            elif message["type"] == "http.response.body" and self.is_open:
                await send({**message, "more_body": True})
            else:
                await send(message)

        return send_first_part

    async def send_rest(self, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        # With the request read, all that can still be received is that the client has left.
        departure = asyncio.ensure_future(receive())
        departure.add_done_callback(self._end)
        try:
            while self._unsent or not self._has_ended:
                with suppress(TimeoutError):
                    async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                        await self._news.wait()
                if not self._has_ended:
                    self._news.clear()
                chunk, self._unsent = bytes(self._unsent) or _KEEP_ALIVE, bytearray()
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body", "body": b"", "more_body": False})
        finally:
            departure.cancel()

    def close(self) -> None:
        if self._on_close:
            self._on_close()
            self._on_close = None

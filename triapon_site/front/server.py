"""uvicorn, with the deadlines that it lacks: for a request's head, and for a client to take its answer."""

import asyncio
import socket

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from triapon_site.front.router import MAX_HEAD_BYTES, Router

IDLE_SECONDS = 30
GRACE_SECONDS = 3


class _Connection(H11Protocol):
    _head_timer: asyncio.TimerHandle | None = None
    _write_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # asyncio sets this only on listeners of its own. Without it an answer's body waits 40 ms.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # So that `pause_writing` tells of every byte that the client has not taken.
        transport.set_write_buffer_limits(0)
        self._expect_head()

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in (self._head_timer, self._write_timer):
            if timer:
                timer.cancel()
        super().connection_lost(exc)

    def on_response_complete(self) -> None:
        self._expect_head()
        super().on_response_complete()

    def _expect_head(self) -> None:
        """uvicorn's own timer does not run before the first request, and a single byte stops it."""
        if self._head_timer:
            self._head_timer.cancel()
        self._head_timer = self.loop.call_later(IDLE_SECONDS, self._close_if_idle)

    def _close_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._expect_reading()

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._write_timer:
            self._write_timer.cancel()

    def _expect_reading(self, unsent_before: float = float("inf")) -> None:
        unsent = self.transport.get_write_buffer_size()
        if unsent < unsent_before:
            self._write_timer = self.loop.call_later(IDLE_SECONDS, self._expect_reading, unsent)
        else:
            self.transport.abort()


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Streams never finish by themselves, and would use up the grace."""
        assert isinstance(self.config.app, Router)
        self.config.app.end_streams()
        await super().shutdown(sockets)


def make_server(application: Router) -> uvicorn.Server:
    config = uvicorn.Config(
        application,
        interface="asgi3",
        loop="asyncio",
        # Not httptools, which takes headers of any size.
        http=_Connection,
        h11_max_incomplete_event_size=MAX_HEAD_BYTES,
        ws="none",
        lifespan="off",
        # `limits.client_address` reads X-Forwarded-For, by TRIAPON_PROXY_COUNT.
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=GRACE_SECONDS,
        log_config=None,
        # It warns of every malformed request, which is a client's affair.
        log_level="error",
        access_log=False,
    )
    return _Server(config)

"""The streams of this process, and the one thread, with one database connection, that serves them."""

import logging
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Collection

from django.conf import settings
from django.db import Error, connection

from games.service import changes
from games.service.problems import RateLimited, Unavailable
from games.text.refusals import streams as refusals
from triapon_site.front.tail import Tail
from triapon_site.streams import events
from triapon_site.streams.stream import Stream
from triapon_site.streams.survey import shut_out

logger = logging.getLogger(__name__)

MOST_FOR_A_PLAYER = 20
MOST_FOR_AN_ADDRESS = 100
# Of a process's 10,240 open files, the rest are left for moves.
MOST = 8000
RETRY_SECONDS = 30

# Without Redis, only the poll finds what a worker has done, such as a bot's move.
POLL_SECONDS, POLL_SECONDS_WITH_REDIS = 0.2, 1.0
# With many streams the poll slows down, to take no more than this of a core.
POLL_SHARE, POLL_SHARE_WITH_REDIS = 0.02, 0.01
SLOWEST_POLL_SECONDS = 5.0


def _holders(stream: Stream) -> list[object]:
    return [stream.address, stream.player.pk] if stream.player else [stream.address]


class Hub:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._has_work = threading.Event()
        self._tails: dict[Stream, Tail] = {}
        self._held: Counter[object] = Counter()
        self._following: set[Stream] = set()
        self._by_topic: dict[str, set[Stream]] = defaultdict(set)
        self._hurried: set[Stream] = set()
        self._is_started = False
        self._is_failing = False

    def admit(self, stream: Stream, tail: Tail) -> None:
        """Raises RateLimited or Unavailable."""
        with self._lock:
            if len(self._tails) >= MOST:
                raise Unavailable(refusals.SITE_FULL, retry_after=RETRY_SECONDS)
            if settings.RATE_LIMITS and stream.player and self._held[stream.player.pk] >= MOST_FOR_A_PLAYER:
                raise RateLimited(refusals.PLAYER_LIMIT(most=MOST_FOR_A_PLAYER), retry_after=RETRY_SECONDS)
            if settings.RATE_LIMITS and self._held[stream.address] >= MOST_FOR_AN_ADDRESS:
                raise RateLimited(refusals.ADDRESS_LIMIT(most=MOST_FOR_AN_ADDRESS), retry_after=RETRY_SECONDS)
            self._tails[stream] = tail
            self._held.update(_holders(stream))
        tail.claim(on_close=lambda: self._release(stream))

    def follow(self, stream: Stream) -> None:
        """From now on the stream is the hub's thread's. It is looked at once, for what came meanwhile."""
        with self._lock:
            if stream not in self._tails:
                return
            if not self._is_started:
                self._is_started = True
                changes.listen(self._hurry)
                threading.Thread(target=self._run, name="streams", daemon=True).start()
            self._following.add(stream)
            self._hurried.add(stream)
            for topic in stream.topics():
                self._by_topic[topic].add(stream)
        self._has_work.set()

    def _release(self, stream: Stream) -> None:
        with self._lock:
            del self._tails[stream]
            self._following.discard(stream)
            for holder in _holders(stream):
                self._held[holder] -= 1
                if not self._held[holder]:
                    del self._held[holder]
            for topic in stream.topics():
                self._by_topic[topic].discard(stream)
                if not self._by_topic[topic]:
                    del self._by_topic[topic]

    def _hurry(self, topics: Collection[str]) -> None:
        with self._lock:
            for topic in topics:
                self._hurried.update(self._by_topic.get(topic, ()))
            if self._hurried:
                self._has_work.set()

    def _run(self) -> None:
        poll_at = 0.0
        while True:
            self._has_work.wait(max(poll_at - time.monotonic(), 0) if self._following else None)
            is_poll = time.monotonic() >= poll_at
            with self._lock:
                self._has_work.clear()
                streams = set(self._following) if is_poll else self._hurried & self._following
                self._hurried.clear()
            began = time.thread_time()
            self._serve(streams)
            if is_poll:
                least = POLL_SECONDS_WITH_REDIS if settings.REDIS_URL else POLL_SECONDS
                share = POLL_SHARE_WITH_REDIS if settings.REDIS_URL else POLL_SHARE
                rest = min((time.thread_time() - began) / share, SLOWEST_POLL_SECONDS)
                poll_at = time.monotonic() + max(least, rest)
            if not self._following:
                connection.close()

    def _serve(self, streams: set[Stream]) -> None:
        try:
            # First, so that nothing that happens after a revocation is told.
            for stream in shut_out(streams):
                stream.has_ended = True
            events.catch_up([stream for stream in streams if not stream.has_ended])
            self._is_failing = False
        except Error as error:
            if not self._is_failing:
                logger.warning("Streams wait for the database: %s", error)
            self._is_failing = True
            connection.close()
        except Exception:
            logger.exception("Streams could not be served: their clients must open them again")
            for stream in streams:
                stream.has_ended = True
        with self._lock:
            for stream in streams & self._following:
                if stream.unsent:
                    self._tails[stream].write(stream.take_unsent())
                if stream.has_ended:
                    self._following.remove(stream)
                    self._tails[stream].end()


hub = Hub()

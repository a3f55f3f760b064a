"""The histogram of request times, added up over one server's processes.

Prometheus's own way maps files into memory, and on a full disk that kills the process with SIGBUS.
Here each process counts in memory and copies each change to its file, with a write that may fail.
"""

import os
import struct
import threading
import uuid
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from prometheus_client import Histogram
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.utils import floatToGoString

from triapon_site.datadir import METRICS_FOLDER

_BOUNDS = Histogram.DEFAULT_BUCKETS
# The labels, a count for each bucket, and the sum: 512 bytes, so that none straddles two blocks.
_RECORD = struct.Struct(f"{512 - 8 * (len(_BOUNDS) + 1)}s{len(_BOUNDS) + 1}d")


class Timings:
    def __init__(self) -> None:
        self._begin()
        os.register_at_fork(after_in_child=self._begin)

    def _begin(self) -> None:
        self._lock = threading.Lock()
        self._name = f"{uuid.uuid4().hex}.timings"
        self._file: int | None = None
        self._rows: dict[bytes, tuple[int, list[float]]] = {}

    def observe(self, method: str, route: str, status: int, seconds: float) -> None:
        labels = f"{method} {status} {route}".encode()
        with self._lock:
            place, row = self._rows.setdefault(labels, (len(self._rows), [0.0] * (len(_BOUNDS) + 1)))
            row[bisect_left(_BOUNDS, seconds)] += 1
            row[-1] += seconds
            if folder := os.environ.get(METRICS_FOLDER):
                with suppress(OSError):
                    if self._file is None:
                        self._file = os.open(Path(folder, self._name), os.O_WRONLY | os.O_CREAT, 0o600)
                    os.pwrite(self._file, _RECORD.pack(labels, *row), place * _RECORD.size)

    def _of_others(self) -> Iterator[tuple[bytes, list[float]]]:
        folder = os.environ.get(METRICS_FOLDER)
        for path in Path(folder).glob("*.timings") if folder else ():
            if path.name != self._name:
                data = path.read_bytes()
                for labels, *row in _RECORD.iter_unpack(data[: len(data) - len(data) % _RECORD.size]):
                    # A write that failed has left a hole.
                    if labels := labels.rstrip(b"\0"):
                        yield labels, row

    def collect(self) -> Iterator[HistogramMetricFamily]:
        with self._lock:
            totals = {labels: list(row) for labels, (_, row) in self._rows.items()}
        for labels, row in self._of_others():
            totals[labels] = [a + b for a, b in zip(totals.get(labels, [0.0] * len(row)), row, strict=True)]
        family = HistogramMetricFamily(
            "triapon_request_seconds", "Time to answer.", labels=["method", "status", "route"]
        )
        for labels, (*counts, seconds) in totals.items():
            buckets = list(zip(map(floatToGoString, _BOUNDS), accumulate(counts), strict=True))
            family.add_metric(labels.decode().split(" ", 2), buckets, seconds)
        yield family

"""A program that speaks the line protocol, as a child process."""

import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from games.engine import History, Move

OURS = f"{shlex.quote(sys.executable)} -m games.search.protocol"
# Run in a release's own folder: its engine, but timed by CPU as ours and the baseline are.
_ON_CPU_TIME = """
import functools, sys, time
from games.search import protocol, searcher
searcher.Limits = functools.partial(searcher.Limits, clock=time.CLOCK_THREAD_CPUTIME_ID)
protocol.serve(sys.stdin, sys.stdout)
"""
RELEASE = shlex.join([sys.executable, "-c", _ON_CPU_TIME])


class Engine:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process
        self.usage = psutil.Process(process.pid)

    def ask(self, request: str) -> list[str]:
        """The words of the answer."""
        print(request, file=self._process.stdin, flush=True)
        assert self._process.stdout
        words = self._process.stdout.readline().split()
        if not words or words[0] == "error":
            raise SystemExit(f"{self._process.args!r} answered {request!r} with {' '.join(words)!r}")
        return words

    def go(self, history: History, seconds: float) -> Move:
        positions = " ; ".join(map(str, (history.position, *history.earlier)))
        return Move.from_text(self.ask(f"go {seconds} {positions}")[0])

    def cpu_seconds(self) -> float:
        """So far, to the nearest tick of the system's clock."""
        return float(sum(sum(each.cpu_times()[:2]) for each in (self.usage, *self.usage.children(True))))


@contextmanager
def started(command: str, folder: Path | None = None) -> Iterator[Engine]:
    with subprocess.Popen(
        shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=folder
    ) as child:
        try:
            yield Engine(child)
        finally:
            child.terminate()


def peak_megabytes(process: psutil.Process) -> float:
    """Resident. Only Linux keeps this figure for another process."""
    with open(f"/proc/{process.pid}/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) * 1024 / 1e6

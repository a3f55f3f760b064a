"""A first start of the embedded site, and attempts against plain GETs: `python -m benchmarks.puzzles`."""

import http.client
import json
import sqlite3
import tempfile
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from statistics import median

import psutil

from games.engine import Move, Position
from games.search.prover.goal import Goal, Kind, Outcome, Situation
from games.search.prover.proof import Prover
from tests.support.servers import wait_for
from tests.support.site import Site

DEEPEST = 60


def report(measure: str, value: float) -> None:
    print(f"{measure:<64} {value:>8.2f}", flush=True)


class TimedClient:
    def __init__(self, site: Site, token: str = "") -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", site.port)
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}

    def timed(self, path: str, moves: list[str] | None = None) -> tuple[float, str | None]:
        """Seconds, and the attempt's status."""
        body = json.dumps({"moves": moves}).encode() if moves else None
        start = time.perf_counter()
        self._connection.request("POST" if body else "GET", f"/api/v1/puzzles/{path}", body, self._headers)
        response = self._connection.getresponse()
        answer = response.read()
        assert response.status in (200, 202), answer
        return time.perf_counter() - start, json.loads(answer).get("status")


def unusual_line(prover: Prover, situation: Situation) -> Iterator[Move]:
    """The last correct move at every step, which is seldom the stored solution's."""
    while situation.outcome is Outcome.OPEN:
        move = next(m for m in reversed(prover.moves(situation.position)) if prover.is_correct(situation, m))
        yield move
        situation = situation.after(move, *prover.answer(situation, move).replies)


def measure_first_start(site: Site, database: sqlite3.Connection, lines: dict[str, list[str]]) -> None:
    supervisor, client = psutil.Process(site.start().pid), TimedClient(site)
    started, (last, moves) = time.monotonic(), max(lines.items())
    wait_for(lambda: client.timed(f"{last}/attempts", moves)[1] or time.sleep(0.5), "a proof", 600)
    report("Seconds until a deep puzzle answers, with nothing compiled", time.monotonic() - started)
    [worker] = [child for child in supervisor.children(recursive=True) if child.nice() > supervisor.nice()]
    pending = "SELECT 1 FROM puzzles_step WHERE priority IS NOT NULL LIMIT 1"
    wait_for(lambda: time.sleep(1) or not database.execute(pending).fetchall(), "all proofs", 1800)
    report("CPU seconds to prove every line of every puzzle", sum(worker.cpu_times()[:2]))
    report("Megabytes of that worker (PSS)", worker.memory_full_info().pss / 1e6)
    packed = [answers for (answers,) in database.execute("SELECT answers FROM puzzles_step")]
    moves_answered = sum(len(zlib.decompress(answers).splitlines()) for answers in packed)
    report(f"Megabytes of proofs ({len(packed)} steps, {moves_answered} moves)", sum(map(len, packed)) / 1e6)


def measure_attempts(client: TimedClient, who: str, lines: dict[str, list[str]]) -> None:
    ratios = defaultdict(list)
    for puzzle_id, moves in lines.items():
        plain = median(client.timed(puzzle_id)[0] for _ in range(3))
        for played in range(1, len(moves) + 1):
            seconds, status = client.timed(f"{puzzle_id}/attempts", moves[:played])
            assert status == ("solved" if played == len(moves) else "correct")
            ratios[status].append(seconds / plain)
    for status, found in ratios.items():
        report(f"Time of an attempt over a GET, median: {who}, {status}", median(found))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        del site.env["TRIAPON_SWEEP_SECONDS"]
        site.env["NUMBA_CACHE_DIR"] = f"{folder}/compiled"
        token = site.run("adduser", "ada").stdout.split()[-1]
        timing = "import timeit, puzzles.catalog.shipped as s; print(timeit.timeit(s.load, number=1))"
        for start in ("first", "second"):
            report(
                f"Seconds to load the set, {start} start",
                float(site.run("shell", "-v0", "-c", timing).stdout),
            )
        with closing(sqlite3.connect(f"{folder}/data/triapon.sqlite3")) as database:
            # The endgame table answers for long duels, so they would not measure the proofs.
            deepest = (
                "SELECT id, position, kind, count, within FROM puzzles_puzzle "
                "WHERE themes NOT LIKE '%duel%' ORDER BY within DESC, id"
            )
            prover, lines = Prover(), {}
            for puzzle_id, position, kind, *numbers in database.execute(deepest).fetchall()[:DEEPEST]:
                situation = Situation.start(Position.from_text(position), Goal(Kind(kind), *numbers))
                lines[puzzle_id] = [str(move) for move in unusual_line(prover, situation)]
            measure_first_start(site, database, lines)
        measure_attempts(TimedClient(site), "visitor", lines)
        measure_attempts(TimedClient(site, token), "rated", lines)


if __name__ == "__main__":
    main()

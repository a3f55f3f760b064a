"""Search and statistics for a player with 5,000 of 100,000 games, against a plain read and a tenth."""

import json
import statistics
import time

import httpx
import psutil

from benchmarks.search.engines import peak_megabytes
from benchmarks.service.stage import Wire, inside, report, staged_site
from tests.support.servers import Postgres
from tests.support.site import Site

GAMES = 100_000
SAMPLES = 41

READ, GAME_PAGE = "/api/v1/games/{game}", "/games/{game}"
# Each with the read that it is held against. A stranger asks, for whom private games must be left out.
MEASURES = {
    "A search: 50 of the player's games": ("/api/v1/games?player={keen}", READ),
    "A search: 20 with the rival, rated": (
        "/api/v1/games?player={keen}&with={rival}&rated=true&limit=20",
        READ,
    ),
    "A search that finds none": ("/api/v1/games?player={keen}&place=3&colour=b&ending=captures", READ),
    "A search: 50 of anybody's, with blockers": ("/api/v1/games?variant=blockers&rated=true", READ),
    "Statistics": ("/api/v1/players/{keen}/stats", READ),
    "Statistics with a head-to-head": ("/api/v1/players/{keen}/stats?against={rival}", READ),
    "A game's three head-to-heads": ("/api/v1/games/{game}/rivals", READ),
    "The search page": ("/games/search?player={keen}&with={rival}", GAME_PAGE),
    "The profile page, with a head-to-head": ("/players/{keen}?against={rival}", GAME_PAGE),
}


class _Reader:
    def __init__(self, site: Site, games: int) -> None:
        site.start("web")
        self.facts, self.wire = inside(site, "archive_fixtures.archive", games), Wire(site)
        own = json.loads(self.wire.timed(self.facts["keens_token"], "/players/me/stats")[1])
        assert own["games"] == games // 20, own

    def get(self, path: str) -> float:
        path, facts = path.format(**self.facts), self.facts
        if path.startswith("/api/v1"):
            return self.wire.timed(facts["token"], path.removeprefix("/api/v1"))[0]
        return self.wire.timed_page(facts["cookie"], path)


def _medians(*requests: tuple[_Reader, str]) -> list[float]:
    """In milliseconds. They are asked in turn, so that a slow spell hits all alike."""
    for reader, _ in requests:
        reader.wire.reconnect()
    turns = [[reader.get(path) for reader, path in requests] for _ in range(SAMPLES)]
    return [1000 * statistics.median(times) for times in zip(*turns, strict=True)]


def _export(site: Site, reader: _Reader) -> tuple[int, float, float]:
    """Of the keen player's games: their number, the seconds, and the peak of the largest process in MB."""
    start, headers = time.perf_counter(), {"Authorization": f"Bearer {reader.facts['keens_token']}"}
    url = f"{site.url}/api/v1/games/export?player=me&format=ndjson"
    with httpx.stream("GET", url, headers=headers, timeout=600, trust_env=False) as answer:
        count = sum(1 for _ in answer.iter_lines())
    listening = (
        each.pid
        for each in psutil.net_connections()
        if each.status == "LISTEN" and each.laddr.port == site.port
    )
    web = psutil.Process(next(listening))
    return count, time.perf_counter() - start, max(map(peak_megabytes, (web, *web.children())))


def run(postgres: Postgres) -> None:
    with staged_site(postgres) as small_site, staged_site(postgres) as large_site:
        small, large = _Reader(small_site, GAMES // 10), _Reader(large_site, GAMES)
        for measure, (path, read) in MEASURES.items():
            plain, full, tenth = _medians((large, read), (large, path), (small, path))
            report(measure, full / plain, "at most 5", f"{full:.1f} against {plain:.1f} ms")
            report("    against a tenth of the size", full / tenth, "at most 1.5", f"{tenth:.1f} ms")
            if read != READ:
                plain, full = _medians((large, READ), (large, path))
                report("    against the API's read", full / plain, "", f"{full:.1f} against {plain:.1f} ms")
        few, many = _export(small_site, small), _export(large_site, large)
        assert (few[0], many[0]) == (GAMES // 200, GAMES // 20)
        detail = f"{many[2]:.0f} against {few[2]:.0f} MB; {many[1]:.1f} against {few[1]:.1f} s"
        report("Exporting ten times the games: peak memory", many[2] / few[2], "about 1", detail)

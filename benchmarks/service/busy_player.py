"""What a player with 1,000 running games waits for, against a plain read of one game."""

import http.client
import json
import statistics
import time
from urllib.parse import urlsplit

from benchmarks.service.stage import inside, report, staged_site
from tests.support.servers import Postgres
from tests.support.site import PASSWORD, Site

GAMES = 1000
SAMPLES = 7


def _timed(site: Site, token: str, method: str, path: str, body: object = None) -> tuple[float, float, bytes]:
    """The seconds until the body's first byte and until its last, and the body."""
    connection = http.client.HTTPConnection("127.0.0.1", site.port)
    connection.connect()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    start = time.perf_counter()
    connection.request(method, path, None if body is None else json.dumps(body).encode(), headers)
    response = connection.getresponse()
    first = response.read(1)
    begun = time.perf_counter() - start
    answer = first + response.read()
    assert response.status in (200, 204), f"{path}: {response.status} {answer!r}"
    connection.close()
    return begun, time.perf_counter() - start, answer


def run(postgres: Postgres) -> None:
    with staged_site(postgres) as site:
        site.start("web", "--processes", "1")
        players = inside(site, "busy_players", SAMPLES, GAMES, PASSWORD)
        times: dict[str, list[tuple[float, float]]] = {}

        def ask(name: str, token: str, method: str, path: str, body: object = None) -> bytes:
            begun, whole, answer = _timed(site, token, method, path, body)
            times.setdefault(name, []).append((begun, whole))
            return answer

        # A process builds it for its first visitor.
        _timed(site, players[0][0], "GET", "/api/v1/schema")
        for token, game_id in players:
            for _ in range(20):
                ask("read", token, "GET", f"/api/v1/games/{game_id}")
            feed = urlsplit(json.loads(_timed(site, token, "GET", "/api/v1/me/calendar")[2])["url"]).path
            assert ask("the calendar", token, "GET", feed).count(b"BEGIN:VEVENT") == GAMES
            assert len(json.loads(ask("the export", token, "GET", "/api/v1/me/export"))["games"]) == GAMES
            ask("the schema", token, "GET", "/api/v1/schema")
            ask("starting a vacation", token, "POST", "/api/v1/me/vacation", {})
            ask("ending it", token, "DELETE", "/api/v1/me/vacation")
            ask("deleting the account", token, "DELETE", "/api/v1/me", {"password": PASSWORD})
        read = statistics.median(whole for _, whole in times.pop("read"))
        for name, samples in times.items():
            begun, whole = map(statistics.median, zip(*samples, strict=True))
            detail = (
                f"{1000 * begun:.0f} against {1000 * read:.1f} ms; the last byte after {1000 * whole:.0f}"
            )
            report(f"{GAMES:,} running games: {name}", begun / read, "at most 10", detail)
        check = inside(site, "password_seconds", PASSWORD)
        report("Of which checking the password, to delete", check / read, detail=f"{1000 * check:.0f} ms")

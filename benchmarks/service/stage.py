"""What every measure needs: servers of its own, a site on them, and a client that costs little."""

import http.client
import json
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests.support.servers import Postgres, Redis, new_database
from tests.support.site import Site

ROOT = Path(__file__).resolve().parents[2]


@contextmanager
def staged_site(postgres: Postgres) -> Iterator[Site]:
    """With the default settings, but for the rate limits."""
    with tempfile.TemporaryDirectory() as folder, Redis() as redis, Site(folder) as site:
        del site.env["TRIAPON_SWEEP_SECONDS"], site.env["TRIAPON_TURN_MAIL_DELAY_SECONDS"]
        site.env |= {
            "DATABASE_URL": new_database(postgres.url),
            "REDIS_URL": redis.url,
            "DJANGO_SETTINGS_MODULE": "benchmarks.service.settings",
            "PYTHONPATH": str(ROOT),
        }
        yield site
        # A site shows its log on closing, which is of use only after a failure.
        (site.folder / "log").unlink()


def inside(site: Site, function: str, *arguments: object) -> Any:
    """Call `module.function`, or one of `fixtures`, in a process that has the site's settings."""
    module, _, name = function.rpartition(".")
    source, call = f"benchmarks.service.{module or 'fixtures'}", f"{name}(*{arguments!r})"
    code = f"import json; from {source} import {name}; print(json.dumps({call}))"
    done = site.run("shell", "--no-imports", "-c", code, timeout=3600)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


class Wire:
    """One kept-alive connection."""

    def __init__(self, site: Site) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", site.port)

    def reconnect(self) -> None:
        """After a pause, in which the server has hung up."""
        self._connection.close()

    def timed(self, token: str, path: str, body: object = None) -> tuple[float, bytes]:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        start = time.perf_counter()
        self._connection.request("POST" if data else "GET", f"/api/v1{path}", data, headers)
        response = self._connection.getresponse()
        answer = response.read()
        assert response.status == (201 if data else 200), f"{path}: {response.status} {answer!r}"
        return time.perf_counter() - start, answer

    def timed_page(self, cookie: str, path: str) -> float:
        start = time.perf_counter()
        self._connection.request("GET", path, headers={"Cookie": cookie})
        response = self._connection.getresponse()
        response.read()
        assert response.status == 200, f"{path}: {response.status}"
        return time.perf_counter() - start

    def new_game(self, people: list[tuple[str, str]], **options: object) -> str:
        """`people` are three names with their tokens."""
        body = {"seats": [name for name, _ in people], **options}
        game_id: str = json.loads(self.timed(people[0][1], "/games", body)[1])["id"]
        for _, token in people[1:]:
            self._connection.request(
                "POST", f"/api/v1/games/{game_id}/join", headers={"Authorization": f"Bearer {token}"}
            )
            self._connection.getresponse().read()
        return game_id


def report(measure: str, value: float, target: str = "", detail: str = "") -> None:
    print(f"{measure:<58} {value:>8.2f}  {target:<14} {detail}", flush=True)

"""The memory of `serve` at rest, once every part of it has done some work."""

import time

import psutil

from benchmarks.search.engines import peak_megabytes
from benchmarks.service.stage import report, staged_site
from tests.support.games import APART
from tests.support.servers import Postgres, wait_for
from tests.support.site import Site


def _measure(site: Site, label: str) -> None:
    supervisor = psutil.Process(site.start().pid)
    ada = site.add_user("ada")
    # The first placements are quick at every level, so the game starts later.
    game = ada.post("/games", json={"seats": ["bot:8", "ada", "bot:1"], "position": APART}).json()
    wait_for(lambda: ada.get(f"/games/{game['id']}").json()["ply"], "the bot", 600)
    wait_for(lambda: ada.post("/hints", json={}).status_code == 200, "a hint", 600)
    wait_for(site.mails, "a mail", 600)
    for path in ("/", f"/games/{game['id']}", f"/api/v1/games/{game['id']}/board.png", "/api/v1/schema"):
        ada.get(site.url + path).raise_for_status()
    time.sleep(30)
    processes = [supervisor, *supervisor.children(recursive=True)]
    sizes = [round(process.memory_full_info().pss / 1e6) for process in processes]
    report(f"Megabytes of `serve` (PSS), {label}", sum(sizes), "under 500", f"by process: {sizes}")
    report("Peak megabytes of its largest process (RSS)", max(map(peak_megabytes, processes)), "under 400")
    site.kill()


def run(postgres: Postgres) -> None:
    with staged_site(postgres) as site:
        site.env["NUMBA_CACHE_DIR"] = str(site.folder / "compiled")
        _measure(site, "PostgreSQL and Redis, first start")
        del site.env["DATABASE_URL"], site.env["REDIS_URL"]
        for mail in (site.folder / "data" / "mail").iterdir():
            mail.unlink()
        _measure(site, "embedded, code already compiled")

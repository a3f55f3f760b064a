"""What 2,000 idle streams cost one web process, and how soon a move reaches a watcher."""

import resource
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil

from benchmarks.service.stage import Wire, inside, report, staged_site
from benchmarks.service.throughput import CLIENTS, SCRIPTS, play_round
from tests.support.servers import Postgres
from tests.support.site import Site
from tests.support.streams import Listener

STREAMS = 2000
# Half of the streams are players' own, each with its token and a game. The others watch those games.
IDLE_PLAYERS = 1002
ROUNDS = 4

People = list[tuple[str, str]]


def _open_idle(site: Site, idle: People, games: list[str]) -> ExitStack:
    wanted = [("/events", token) for _, token in idle[: STREAMS // 2]]
    wanted += [(f"/games/{games[number % len(games)]}/events", "") for number in range(STREAMS // 2)]
    streams = ExitStack()
    for path, token in wanted:
        streams.enter_context(closing(Listener(site.port, path, token))).until("game")
    return streams


def _delays(site: Site, trio: People) -> tuple[float, float]:
    """The medians of a move's request, and of the time from its start until a watcher has the event."""
    wire = Wire(site)
    game = wire.new_game(trio)
    requests, arrivals = [], []
    with closing(Listener(site.port, f"/games/{game}/events")) as watcher, ThreadPoolExecutor(1) as pool:

        def arrival(ply: int) -> float:
            watcher.until("game", ply=ply)
            return time.perf_counter()

        for ply, (colour, move) in enumerate(SCRIPTS[0]):
            arrived = pool.submit(arrival, ply + 1)
            time.sleep(0.05)
            start = time.perf_counter()
            requests.append(
                wire.timed(trio[colour][1], f"/games/{game}/moves", {"move": move, "ply": ply})[0]
            )
            arrivals.append(arrived.result() - start)
    return statistics.median(requests), statistics.median(arrivals)


def run(postgres: Postgres) -> None:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 2 * STREAMS), most))
    with staged_site(postgres) as site:
        (web,) = psutil.Process(site.start("web", "--processes", "1").pid).children()
        everybody = inside(site, "people", 3 * CLIENTS + IDLE_PLAYERS)
        people, idle, wire = everybody[: 3 * CLIENTS], everybody[3 * CLIENTS :], Wire(site)
        games = [wire.new_game(idle[at : at + 3]) for at in range(0, IDLE_PLAYERS, 3)]

        def rate(number: int) -> float:
            seconds, times = play_round(site, people, "games", number)
            return len(times) / seconds

        rate(0)
        before, peak = web.memory_info().rss, 0
        without, among = [], []
        # Without, with, with, without: a machine that drifts favours neither.
        for number in range(0, ROUNDS, 2):
            without.append(rate(number))
            with _open_idle(site, idle, games):
                among += [rate(number), rate(number + 1)]
                peak = max(peak, web.memory_info().rss)
                if number == 0:
                    request, arrival = _delays(site, people[:3])
                    began = sum(web.cpu_times()[:2])
                    time.sleep(15)
                    share = (sum(web.cpu_times()[:2]) - began) / 15
            time.sleep(1)
            without.append(rate(number + 1))
        rates = statistics.mean(among), statistics.mean(without)
        detail = "{:.0f} against {:.0f}".format(*rates)
        report("Moves a second among 2,000 idle streams", rates[0] / rates[1], "at least 0.9", detail)
        report("Megabytes that they add (RSS)", (peak - before) / 1e6, "under 100")
        report("Share of a core that they take", share)
        detail = f"{1000 * arrival:.1f} against {1000 * request:.1f} ms"
        report("A move's way to a watcher, against its request", arrival / request, "at most 3", detail)

"""Accepted moves a second from 16 clients, against the baseline. Rounds of the two alternate."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.service.stage import Wire, inside, report, staged_site
from games.engine import Position, Replay
from tests.support.servers import Postgres
from tests.support.site import Site
from tests.support.vectors import vectors

CLIENTS = 16
ROUNDS = 4

# Whole games, with the colour that makes each move.
SCRIPTS = [
    [
        (before.position.turn, str(move))
        for before, move in Replay.from_moves(Position.start(), game["moves"]).line
    ]
    for game in vectors("games")
    if game["variant"] == "standard" and len(game["moves"]) < 90
]


def play_round(
    site: Site, people: list[tuple[str, str]], route: str, number: int
) -> tuple[float, list[float]]:
    wires = [Wire(site) for _ in range(CLIENTS)]
    trios = [people[3 * client : 3 * client + 3] for client in range(CLIENTS)]
    games = [wire.new_game(trio) for wire, trio in zip(wires, trios, strict=True)]

    def play(client: int) -> list[float]:
        script = SCRIPTS[(number * CLIENTS + client) % len(SCRIPTS)]
        path = f"/{route}/{games[client]}/moves"
        return [
            wires[client].timed(trios[client][colour][1], path, {"move": move, "ply": ply})[0]
            for ply, (colour, move) in enumerate(script)
        ]

    with ThreadPoolExecutor(CLIENTS) as pool:
        start = time.perf_counter()
        times = [seconds for client in pool.map(play, range(CLIENTS)) for seconds in client]
        return time.perf_counter() - start, times


def _compare(site: Site, people: list[tuple[str, str]], label: str) -> None:
    rounds: dict[str, list[tuple[float, list[float]]]] = {"games": [], "baseline": []}
    for number in range(ROUNDS + 1):
        for route, results in rounds.items():
            results.append(play_round(site, people, route, number))
    rates, slowest = [], []
    for _warm_up, *results in rounds.values():
        times = [seconds for _, each in results for seconds in each]
        rates.append(len(times) / sum(seconds for seconds, _ in results))
        slowest.append(1000 * statistics.quantiles(times, n=100)[98])
    report(
        f"Moves a second, {label}",
        rates[0] / rates[1],
        "at least 0.5",
        "{:.0f} against {:.0f}".format(*rates),
    )
    report(
        f"Their p99, {label}",
        slowest[0] / slowest[1],
        "at most 3",
        "{:.0f} against {:.0f} ms".format(*slowest),
    )


def run(postgres: Postgres) -> None:
    with staged_site(postgres) as site:
        site.start("web")
        people = inside(site, "people", 3 * CLIENTS)
        _compare(site, people, "web alone")
        site.spawn("worker", "default")
        site.spawn("scheduler")
        _compare(site, people, "with worker and scheduler")

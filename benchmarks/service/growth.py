"""What must not get slower as the site, a game or a backlog grows. Small and large are asked in turn."""

import statistics
from collections.abc import Callable
from functools import partial

import psycopg

from benchmarks.service.stage import Wire, inside, report, staged_site
from benchmarks.service.throughput import SCRIPTS
from tests.support.games import APART, BACK, ROUND
from tests.support.servers import Postgres
from tests.support.site import Site

GAMES = 100_000
SAMPLES = 150


class _Visitor:
    """Three players on a crowded site, with ten games that wait on the first."""

    def __init__(self, site: Site, games: int) -> None:
        site.start("web")
        inside(site, "crowd", games)
        self.people, self.wire = inside(site, "people", 3), Wire(site)
        for _ in range(10):
            self.wire.new_game(self.people)
        self._script: list[tuple[int, tuple[int, str]]] = []

    def get(self, path: str) -> float:
        return self.wire.timed(self.people[0][1], path)[0]

    def move(self) -> float:
        if not self._script:
            self._game, self._script = self.wire.new_game(self.people), list(enumerate(SCRIPTS[0]))
        ply, (colour, move) = self._script.pop(0)
        return self.wire.timed(
            self.people[colour][1], f"/games/{self._game}/moves", {"move": move, "ply": ply}
        )[0]


def _ratio(
    measure: str, target: str, small: Callable[[], float], large: Callable[[], float], samples: int
) -> None:
    pairs = [(small(), large()) for _ in range(samples)]
    before, after = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    report(measure, after / before, target, f"{after:.1f} against {before:.1f} ms")


def _late_move(site: Site, visitor: _Visitor, plies: int) -> float:
    """The same move in the same position, in a game whose stored past is `plies` long."""
    game_id = visitor.wire.new_game(visitor.people, position=APART)
    _lengthen(site, game_id, plies)
    return visitor.wire.timed(
        visitor.people[0][1], f"/games/{game_id}/moves", {"move": ROUND[0], "ply": plies}
    )[0]


def _lengthen(site: Site, game_id: str, plies: int) -> None:
    """No legal game keeps one position for 200 plies, so the past is written straight into the tables."""
    moves = [(ROUND + BACK)[ply % 6] for ply in range(plies)]
    # The longer game also has the most earlier positions that a game can have.
    earlier = "\n".join([APART.rsplit(" ", 2)[0].replace(" r ", " b ")] * (58 if plies > 60 else plies - 27))
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        update = "UPDATE play_game SET ply = %s, move_text = %s, earlier = %s WHERE id = %s"
        database.execute(update, [plies, " ".join(moves), earlier, game_id])
        insert = (
            "INSERT INTO play_move (game_id, ply, text, letter, source, at) VALUES (%s,%s,%s,'','',now())"
        )
        database.cursor().executemany(insert, [(game_id, ply, text) for ply, text in enumerate(moves)])


def run(postgres: Postgres) -> None:
    with staged_site(postgres) as small_site, staged_site(postgres) as large_site:
        small, large = _Visitor(small_site, GAMES // 10), _Visitor(large_site, GAMES)
        small.wire.reconnect()
        tenfold = partial(_ratio, target="at most 1.3", samples=SAMPLES)
        for path in ("/games?my_turn=true", "/lobby", "/leaderboard", "/puzzles/next"):
            tenfold(
                f"Ten times the games: {path}", small=partial(small.get, path), large=partial(large.get, path)
            )
        tenfold("Ten times the games: a move", small=small.move, large=large.move)
        early, late = (partial(_late_move, large_site, large, plies) for plies in (30, 200))
        _ratio("A move after 200 plies, against after 30", "at most 1.2", early, late, SAMPLES)
        sweeps = (partial(inside, site, "idle_sweep_seconds", 40) for site in (small_site, large_site))
        _ratio("Ten times the games: an idle sweep", "at most 1.3", *sweeps, 5)
        grown = inside(large_site, "database_bytes") - inside(small_site, "database_bytes")
        report("Kilobytes on disk for a game of 20 moves", grown / (0.9 * GAMES) / 1000)
        report(
            "A worker's milliseconds for a turn, with its mail",
            1000 * inside(large_site, "turn_mail_seconds", 100),
        )
        report(
            "Milliseconds to give a game its time back",
            1000 * inside(large_site, "outage_seconds", 1000),
        )
        few, many = (inside(large_site, "time_out", count) for count in (1000, 10_000))
        assert (few["handled"], many["handled"]) == (1000, 10_000), (few, many)
        detail = f"{many['seconds']:.1f} against {few['seconds']:.1f} s; each handled once"
        report(
            "10,000 deadlines against 1,000: time for each",
            many["seconds"] / few["seconds"] / 10,
            "about 1",
            detail,
        )
        detail = f"{many['megabytes']:.0f} against {few['megabytes']:.0f} MB"
        report(
            "10,000 deadlines against 1,000: peak memory",
            many["megabytes"] / few["megabytes"],
            "about 1",
            detail,
        )

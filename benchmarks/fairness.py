"""How long a cheap bot takes to answer while one player keeps the strongest busy in 60 games.

    python -m benchmarks.fairness

It runs `triapon serve`, and reads the times of the moves from the site's SQLite database.
"""

import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from datetime import datetime
from itertools import pairwise
from random import Random

import httpx

from benchmarks.service.stage import report
from tests.support.site import Site

GAMES = 60
ROUNDS = 12


def _new_game(client: httpx.Client, level: int) -> str:
    """Two bots are to move in it."""
    made = client.post("/games", json={"seats": [f"bot:{level}", f"bot:{level}", "me"]})
    return str(made.raise_for_status().json()["id"])


def _await_answers(client: httpx.Client, level: int) -> str:
    game_id, start = _new_game(client, level), time.monotonic()
    while client.get(f"/games/{game_id}").json()["ply"] < 2:
        assert time.monotonic() - start < 600, "the bots do not answer"
        time.sleep(0.2)
    return game_id


def _moves(site: Site) -> list[tuple[str, datetime, datetime]]:
    """Each move's game, that game's start, and the move's time, oldest first."""
    (path,) = (site.folder / "data").glob("*.sqlite3")
    query = (
        "SELECT g.id, g.started_at, m.at FROM play_move m JOIN play_game g ON g.id = m.game_id ORDER BY m.at"
    )
    with closing(sqlite3.connect(path)) as database:
        rows = database.execute(query).fetchall()
    return [(game, datetime.fromisoformat(start), datetime.fromisoformat(at)) for game, start, at in rows]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        del site.env["TRIAPON_SWEEP_SECONDS"]
        site.start()
        greedy, other = site.add_user("greedy"), site.add_user("other")
        # The first search waits for the compiler.
        _await_answers(other, 2)
        dear, cheap, rng = {_new_game(greedy, 8) for _ in range(GAMES)}, [], Random(1)
        for _ in range(ROUNDS):
            time.sleep(rng.uniform(0, 4))
            cheap.append(_await_answers(other, 2))
        # Lets the search end in which the last wait began.
        dear.add(_await_answers(other, 8))
        moves = _moves(site)
        (site.folder / "log").unlink()
    searches = [(before[2], after[2]) for before, after in pairwise(moves) if after[0] in dear]
    ratios, ahead = [], []
    for game_id in cheap:
        (asked, answered), (_, done) = ((start, at) for game, start, at in moves if game == game_id)
        # Searches vary with the machine's load, so a wait is measured by the one that it began in.
        length = next(end - start for start, end in searches if end > asked)
        ratios.append((answered - asked) / length)
        ahead.append(sum(asked < end < done for _, end in searches))
    report("Wait for bot:2, in level 8 searches: median", statistics.median(ratios), "at most 1")
    report("Wait for bot:2, in level 8 searches: worst", max(ratios), "at most 1")
    report("Most level 8 searches ahead of two bot:2 moves", max(ahead), "at most 1")


if __name__ == "__main__":
    main()

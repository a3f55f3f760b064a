"""People play while faults are injected, and nothing may be lost: `python -m tests.faults.run --help`."""

import argparse
import os
import re
import time
from collections import Counter, defaultdict
from random import Random

from tests.faults.entrants import Entrants
from tests.faults.players import Correspondent, Trio
from tests.faults.stage import Stage
from tests.support.newcomer import text_of
from tests.support.servers import wait_for

ENTRANTS = 4

_MAKE_PEOPLE = """
from games.players import accounts, models, tokens
for name in {names}:
    player = accounts.create_account(username=name, password=None, email=name + "@example.org")
    print(tokens.issue_token(player=player)[1])
models.Player.objects.update(email_verified=True)
"""


def _seat_people(stage, count, seed):
    """The trios, whoever plays by mail, and the entrants of tournaments."""
    names = [f"player{number}" for number in range(3 * count + ENTRANTS + 1)]
    tokens = stage.site.run("shell", "--no-imports", "-c", _MAKE_PEOPLE.format(names=names)).stdout.split()
    clients = [(name, stage.site.client(token)) for name, token in zip(names, tokens, strict=True)]
    trios = [Trio(dict(clients[3 * at : 3 * at + 3]), seed + at, games_at_once=3) for at in range(count)]
    by_mail = [Correspondent(dict(clients[-1:]), seed, stage.smtp, stage.mailbox)] if stage.mailbox else []
    return trios, by_mail, Entrants(dict(clients[3 * count : -1]), seed)


def _inject(stage, trios, rng, rounds, repeat):
    def more_moves(what="more moves"):
        target = sum(len(trio.acknowledged) for trio in trios) + 5
        wait_for(lambda: stage.revive() or sum(len(trio.acknowledged) for trio in trios) >= target, what, 240)

    done, faults = Counter(), stage.faults(repeat)
    for _ in range(rounds):
        for fault in rng.sample(faults, len(faults)):
            more_moves()
            time.sleep(rng.random())
            fault(rng, more_moves)
            done[fault.__name__] += 1
        print(f"{done.total()} faults injected", flush=True)
    more_moves()
    return done


def _mover(game):
    return game["seats"]["ryb".index(game["turn"])]


def _check_games_go_on(trio, patience):
    def no_bot_waits(game_id):
        game = trio.look(game_id)
        return game["status"] != "active" or not _mover(game)["bot"]

    for game_id in list(trio.running):
        wait_for(lambda game_id=game_id: no_bot_waits(game_id), f"a stuck bot in {game_id}", patience)


def _check_moves(trio):
    games = {game_id: trio.look(game_id) for game_id in trio.games}
    assert len({(game_id, ply) for game_id, ply, _ in trio.acknowledged}) == len(trio.acknowledged)
    for game_id, ply, move in trio.acknowledged:
        assert games[game_id]["moves"][ply] == move, f"move {ply} of {game_id} is lost"
    for game in games.values():
        replayed = trio.anybody.post("/positions", json={"position": game["start"], "moves": game["moves"]})
        assert replayed.json()["position"] == game["position"]
    return list(games.values())


def _check_ratings(trio, games):
    rated = sorted(game["id"] for game in games if game["rated"] and game["status"] == "finished")
    for name in trio.clients:
        changes, path = [], f"/players/{name}/ratings"
        while path:
            page = trio.anybody.get(path).json()
            changes, path = changes + page["results"], page["next"]
        rating = trio.anybody.get(f"/players/{name}").json()["rating"]
        assert sorted(change["game"] for change in changes) == rated
        assert rating["games"] == len(rated)
        assert rating["value"] == 1500 + sum(change["change"] for change in changes)
    return len(rated)


class _SortedMail:
    def __init__(self, smtp):
        self._smtp, self._read, self._piles = smtp, 0, defaultdict(list)

    def of(self, name, game_id):
        for mail in self._smtp.messages[self._read :]:
            self._read += 1
            for found in re.findall(r"\((\w{8})\)", mail["Subject"]):
                self._piles[mail["To"].partition("@")[0], found].append(mail)
        return self._piles[name, game_id]


def _check_replies(correspondent, patience):
    """Each has been played. `_check_moves` sees to it that it was in its own turn."""
    for game_id, ply, _ in correspondent.acknowledged[-1:]:
        wait_for(lambda: correspondent.look(game_id)["ply"] > ply, "the last reply", patience)  # noqa: B023
    _check_moves(correspondent)
    return len(correspondent.acknowledged)


def _check_site_is_well(stage, trio, patience):
    """It says so, and it still times a player out."""
    body = {"seats": ["player0", "bot:1", "bot:1"], "clock": {"seconds": 1}}
    game_id = trio.ask(trio.anybody, "POST", "/games", body).json()["id"]
    wait_for(lambda: trio.look(game_id)["status"] == "aborted", "a timeout", patience)
    wait_for(lambda: trio.anybody.get(f"{stage.site.url}/readyz").status_code == 200, "readiness", patience)


def _check_mail(sorted_mail, games, patience):
    """The player to move has been told of this very turn, and everyone of a game's end."""
    due = []
    for game in games:
        if game["status"] == "active":
            latest = [move for move in game["moves"][-1:] if ":" not in move and "x" not in move]
            due.append((_mover(game)["player"], "your turn", game["id"], latest))
        else:
            due += [
                (seat["player"], "game over", game["id"], []) for seat in game["seats"] if not seat["bot"]
            ]

    def has_arrived(name, subject, game_id, words):
        texts = (
            text_of(mail) for mail in sorted_mail.of(name, game_id) if subject in mail["Subject"].lower()
        )
        return any(all(word in text for word in words) for text in texts)

    for notice in due:
        wait_for(lambda notice=notice: has_arrived(*notice), f"the mail {notice}", patience)
    return len(due)


def fault_run(*, seed, rounds, embedded, repeat=1, trios=2, sweep=True, patience=180):
    """Each round injects every fault, in a seeded order. Raises AssertionError if anything was lost."""
    with Stage(embedded=embedded, sweep=sweep) as stage:
        stage.open()
        people, by_mail, entrants = _seat_people(stage, trios, seed)
        playing = [*people, *by_mail, entrants] if rounds else []
        for trio in playing:
            trio.start()
        faults = _inject(stage, people, Random(seed), rounds, repeat) if rounds else {}
        for trio in playing:
            trio.is_wanted = False
            trio.join()
        # Only the sweep can wake this game's bots.
        stage.lose_tasks_of(lambda: people[0].start_game(["bot:1", "bot:1", "player0"]))
        found, sorted_mail = Counter(), _SortedMail(stage.smtp)
        for trio in people:
            assert set(trio.faults) <= (set() if embedded else {503}), trio.faults
            _check_games_go_on(trio, patience)
            for game_id in list(trio.running):
                trio.take_turn(game_id)
            _check_games_go_on(trio, patience)
            games = _check_moves(trio)
            found.update(games=len(games), moves=len(trio.acknowledged), rated=_check_ratings(trio, games))
            found.update(mails_due=_check_mail(sorted_mail, games, patience))
        for correspondent in by_mail:
            assert set(correspondent.faults) <= (set() if embedded else {503}), correspondent.faults
            found.update(replies=_check_replies(correspondent, patience))
        assert set(entrants.faults) <= (set() if embedded else {503}), entrants.faults
        found.update(tournaments=entrants.check(stage.smtp, patience))
        _check_site_is_well(stage, people[0], patience)
        return {**faults, **found}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--repeat", type=int, default=1, help="of the quick faults, in each round")
    parser.add_argument("--trios", type=int, default=4, help="groups of three players")
    parser.add_argument("--embedded", action="store_true", help="SQLite and the embedded broker")
    parser.add_argument("--no-sweep", dest="sweep", action="store_false", help="the run must then fail")
    options = vars(parser.parse_args())
    if options["trios"] < 2 and not options["embedded"]:
        parser.error("--trios must be at least 2: one plays on while the other waits for a locked game")
    os.environ.setdefault("NUMBA_CACHE_DIR", os.path.abspath(".numba_cache"))
    print("Nothing was lost:", fault_run(**options))

"""People who enter one short tournament after another, and leave each step of it to the sweep."""

import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import count

from tests.faults.players import Trio
from tests.support.servers import wait_for

ROUNDS = 2


class Entrants(Trio):
    """The first round of a Swiss tournament is resigned. All other games run until their round ends."""

    def __init__(self, clients, seed):
        super().__init__(clients, seed, games_at_once=0)
        self.names = (f"Cup {number}" for number in count(1))

    def get(self, path):
        return self.ask(self.anybody, "GET", path).json()

    def hold_tournament(self):
        is_swiss = self.rng.random() < 0.7
        body = {"name": next(self.names), "rated": True, "round_seconds": 4}
        body |= {"format": "swiss", "rounds": ROUNDS} if is_swiss else {"format": "all_play_all"}
        body["starts_at"] = (datetime.now(UTC) + timedelta(seconds=5)).isoformat()
        answer = self.ask(self.anybody, "POST", "/tournaments", body)
        # After a long outage, its start has passed.
        if answer.status_code == 400:
            return
        url = f"/tournaments/{answer.json()['id']}"
        for client in self.clients.values():
            self.ask(client, "POST", f"{url}/join")
        while self.is_wanted and self.get(url)["status"] in ("open", "running"):
            for game in self.get(f"{url}/games?round=1")["results"] if is_swiss else ():
                for seat in game["seats"][1:] if game["status"] == "active" else ():
                    self.ask(self.clients[seat["player"]], "POST", f"/games/{game['id']}/resign")
            time.sleep(0.5)

    def run(self):
        try:
            while self.is_wanted:
                self.hold_tournament()
        except Exception as error:
            self.faults.append(repr(error))

    def every(self, path, client=None):
        found = []
        while path:
            page = self.ask(client or self.anybody, "GET", path).json()
            found, path = found + page["results"], page["next"]
        return found

    def check(self, smtp, patience):
        """Each has started, been paired and finished exactly once. Returns how many were played."""

        def are_over():
            return all(each["status"] in ("finished", "cancelled") for each in self.every("/tournaments"))

        wait_for(are_over, "the tournaments to end", patience)
        played = self.every("/tournaments?status=finished")
        games, due = [], []
        for tournament in played:
            games += self._check_games(tournament)
            for entrant in self.every(f"/tournaments/{tournament['id']}/entrants"):
                due.append((entrant["player"], tournament["name"]))
        # A step that was half done would leave a game that belongs to no tournament.
        seen = {game["id"] for name in self.clients for game in self.every(f"/games?player={name}")}
        assert seen == {game["id"] for game in games}
        for name, client in self.clients.items():
            rated = [change["game"] for change in self.every(f"/players/{name}/ratings")]
            assert sorted(rated) == sorted(game["id"] for game in games if name in _names(game))
            self._check_notices(client, smtp, name, [title for who, title in due if who == name], patience)
        return len(played)

    def _check_games(self, tournament):
        url, size = f"/tournaments/{tournament['id']}", tournament["players"]
        games, is_swiss = self.every(f"{url}/games"), tournament["format"] == "swiss"
        assert {game["status"] for game in games} == {"finished"}
        tables = dict.fromkeys(range(1, ROUNDS + 1), size // 3) if is_swiss else {1: size}
        assert Counter(game["round"] for game in games) == tables
        seats = Counter((game["round"], name) for game in games for name in _names(game))
        assert set(seats.values()) == {1 if is_swiss else 3}
        thirds = sum(3 * row["points"] for row in self.every(f"{url}/standings"))
        assert round(thirds) == 12 * len(games) + (4 * ROUNDS * (size % 3) if is_swiss else 0)
        return games

    def _check_notices(self, client, smtp, name, titles, patience):
        """A mail may come twice after a kill. A second notice would mean that a step was done twice."""

        def has_mail():
            subjects = {mail["Subject"] for mail in smtp.messages if mail["To"].startswith(f"{name}@")}
            return subjects >= {f"[Final standings] {title}" for title in titles}

        wait_for(has_mail, f"the final standings of {name}", patience)
        inbox = self.every("/me/inbox", client)
        kinds = ("tournament_round", "tournament_over")
        told = Counter((each["title"], each["url"]) for each in inbox if each["kind"] in kinds)
        assert set(told.values()) <= {1}, told
        assert {heading for heading, _ in told} >= {f"Final standings: {title}" for title in titles}


def _names(game):
    return [seat["player"] for seat in game["seats"]]

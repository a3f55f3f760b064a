"""Tournaments run through the API."""

from tests.support.clients import Client


def entrants(count, prefix="p"):
    return [Client.for_new_player(f"{prefix}{number:02}") for number in range(count)]


class Event:
    """One tournament among test clients."""

    def __init__(self, director, players=(), *, start=True, **options):
        body = {"name": "Winter", "format": "all_play_all", **options}
        self.director, self.clients = director, {}
        self.id = director.post("/tournaments", body, expect=201)["id"]
        self.url = f"/tournaments/{self.id}"
        for client in players:
            self.enter(client)
        if start:
            self.direct("start")

    def enter(self, client, **body):
        self.clients[client.name] = client
        client.post(f"{self.url}/join", body)

    def direct(self, act, expect=200, **body):
        return self.director.post(f"{self.url}/{act}", body, expect=expect)

    @property
    def state(self):
        return self.director.get(self.url)

    @property
    def standings(self):
        return {row["player"]: row for row in self.director.every(f"{self.url}/standings")}

    def games(self, player=None, **wanted):
        found = self.director.every(f"{self.url}/games")
        found = [game for game in found if player is None or player.name in names(game)]
        return [game for game in found if wanted.items() <= game.items()]

    def move(self, game):
        """Whoever is to move plays a legal move."""
        game = self.director.get(f"/games/{game['id']}")
        mover = self.clients[names(game)["ryb".index(game["turn"])]]
        return mover.post(f"/games/{game['id']}/moves", {"move": game["legal_moves"][0]}, expect=201)

    def decide(self, game):
        """All resign but the first by name, and the last does so first."""
        still_in = sorted(seat["player"] for seat in game["seats"] if seat["status"] == "playing")
        for name in still_in[:0:-1]:
            self.clients[name].post(f"/games/{game['id']}/resign")

    def decide_all(self):
        for game in self.games(status="active"):
            self.decide(game)


def names(game):
    return [seat["player"] for seat in game["seats"]]

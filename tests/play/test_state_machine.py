"""Whatever happens in whatever order, a game's moves replay to its position and it never gets stuck."""

from datetime import datetime, timedelta
from itertools import cycle, product
from random import Random

import pytest
from django.utils import timezone

from games.engine import Ending, History, Position
from games.engine.beginner import beginner_move
from games.play.models import Game
from games.players.models import Player
from tests.support.games import APART, Match


class Machine:
    def __init__(self, seed, clients, time, worker):
        self.rng, self.clients, self.time, self.worker = Random(seed), clients, time, worker
        self.done, self.played = set(), set()
        self.rules = cycle(product(("captures", "draw"), ("quick", "placed")))
        self.new_game()

    def new_game(self):
        rng = self.rng
        seats = [*self.clients[:2], rng.choice([self.clients[2], self.clients[2], "bot:1"])]
        options = {
            "on_leave": rng.choice(["remove", "caretaker"]),
            "bot_level": 1,
            "weekend_pause": rng.random() < 0.3,
            "clock": rng.choice(
                [{"seconds": 86400}, {"kind": "fischer", "seconds": 90000, "increment": 9000}]
            ),
            "variant": rng.choice(["standard", "standard", "blockers"]),
        }
        options["ending"], options["opening"] = next(self.rules)
        if options["opening"] == "placed" and rng.random() < 0.5:
            near_stop = APART.replace(" 0 standard", f" {Ending(options['ending']).quiet_limit - 5} standard")
            options |= {"variant": None, "position": rng.choice([APART, near_stop])}
        self.match = Match(*rng.sample(seats, 3), **options)

    def send(self, client, method, route, body=None):
        path = route if route.startswith("/me") else self.match.url + route
        status = client.send(method, path, body).status_code
        assert status in (200, 201, 204, 400, 403, 409)
        if status < 300:
            self.done.add((method, route))

    def step(self, game):
        rng, anybody = self.rng, self.rng.choice(self.clients)
        mover = self.match.clients.get(game["seats"]["ryb".index(game["turn"])]["player"], anybody)
        # Most games get past their first round, in which any leaving would only abort them.
        roll = rng.randrange(100) if game["ply"] > 2 or rng.random() < 0.2 else 0
        if Game.objects.filter(bot_due_at__isnull=False).exists() and rng.random() < 0.7:
            self.worker.run("default")
            return
        if roll < 45:
            move = beginner_move(History.from_position(Position.from_text(game["position"])), rng)
            self.send(mover, "POST", "/moves", {"move": str(move), "ply": game["ply"]})
        elif roll < 57:
            self.send(anybody, "PUT", "/plan", self.plan(game, anybody))
        elif roll < 58:
            self.send(anybody, "POST", "/resign")
        elif roll < 66:
            self.send(anybody, rng.choice(["POST", "DELETE"]), "/me/vacation")
        elif roll < 74:
            self.send(anybody, rng.choice(["POST", "DELETE"]), "/draw")
        elif roll < 79:
            for client in rng.sample(self.clients, rng.choice([2, 3, 3])):
                self.send(client, "POST", "/takeback")
        elif roll < 82:
            self.send(anybody, "POST", "/time", {"seconds": 5000})
        elif roll < 85:
            self.send(anybody, "PATCH", "/me", {"auto_vacation": rng.random() < 0.3, "auto_only_move": True})
        else:
            self.time.shift(rng.choice([60, 4000, 20000, 20000, 40000, 100000]))
            self.worker.sweep("default")

    def plan(self, game, client):
        """Holes to place on, or the beginner's answer to any replies."""
        if "0,0,0" not in game["position"]:
            return {"placements": self.rng.sample(game["legal_moves"], 3)}
        history, replies = History.from_position(Position.from_text(game["position"])), []
        while not history.result and len(replies) < 3:
            move = beginner_move(history, self.rng)
            if game["seats"][history.position.turn]["player"] == client.name:
                return {"conditions": [{"if": replies, "then": str(move)}]}
            history, replies = history.after(move), [*replies, "any"]
        return {}

    def check(self):
        game, stored = self.match.state, Game.objects.get(pk=self.match.id)
        line = {"position": game["start"], "moves": game["moves"], "ending": game["ending"]}
        replayed = self.clients[0].post("/positions", line)
        assert (replayed["position"], replayed["captures"]) == (game["position"], game["captures"])
        if game["ply"]:
            self.played.add((game["ending"], game["opening"]))
        assert list(stored.move_rows.order_by("ply").values_list("ply", "text")) == list(
            enumerate(game["moves"])
        )
        waited_on = [c.name for c in self.clients if c.get("/games?my_turn=true")["results"]]
        if game["status"] != "active":
            assert (game["deadline"], game["paused_until"], waited_on, stored.bot_due_at) == (
                None,
                None,
                [],
                None,
            )
            if game["result"]:
                final = stored.replay().history
                assert (final.out, final.agreed().result) == (stored.out_order, stored.result)
            return game
        assert not replayed["over"]
        assert [p.repetition_key for p in stored.replay().history.earlier] == stored.earlier.splitlines()
        seat = game["seats"]["ryb".index(game["turn"])]
        if seat["bot"] or seat["caretaker"]:
            assert (waited_on, bool(stored.bot_due_at)) == ([], True)
        else:
            assert (waited_on, seat["status"]) == ([seat["player"]], "playing")
        assert (game["deadline"] is None) != (game["paused_until"] is None)
        bound = datetime.fromisoformat(game["deadline"] or game["paused_until"])
        assert bound <= timezone.now() + timedelta(days=42)
        return game


# A seed for each database.
@pytest.mark.parametrize(
    "seed", [pytest.param(0, marks=pytest.mark.services), pytest.param(1, marks=pytest.mark.once)]
)
def test_a_game_survives_any_mix_of_events(seed, ada, ben, cleo, time, worker, monkeypatch):
    monkeypatch.setattr("games.play.bots.playing.Random", lambda: Random(seed))
    monkeypatch.setattr("games.play.lobby.options.SystemRandom", lambda: Random(seed))
    Player.objects.update(email_verified=False)
    machine = Machine(seed, [ada, ben, cleo], time, worker)
    for step in range(1, 201):
        if step > 120 and len(machine.played) == 4:
            break
        game = machine.check()
        # So that every mix of the options has its turn, however long the games last.
        if game["status"] == "active" and step % 30 == 0:
            for client in machine.clients:
                machine.send(client, "POST", "/resign")
        elif game["status"] == "active":
            machine.step(game)
        else:
            machine.new_game()
    assert {("POST", "/moves"), ("PUT", "/plan"), ("POST", "/me/vacation"), ("POST", "/draw")} <= machine.done
    assert len(machine.played) == 4

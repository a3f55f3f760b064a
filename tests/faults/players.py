"""People who keep playing, whatever happens to the site, and remember what it acknowledged."""

import contextlib
import imaplib
import json
import threading
import time
from random import Random

import httpx

from tests.support import mail_programs
from tests.support.games import APART
from tests.support.newcomer import some_move


class Trio(threading.Thread):
    def __init__(self, clients, seed, games_at_once):
        super().__init__(daemon=True)
        self.clients, self.rng, self.games_at_once = clients, Random(seed), games_at_once
        self.anybody = next(iter(clients.values()))
        self.games, self.running, self.acknowledged, self.faults = [], [], [], []
        self.is_wanted, self.without_bots = True, None

    def ask(self, client, method, path, body=None):
        """Repeats the request until the site answers it."""
        end = time.monotonic() + 240
        while time.monotonic() < end:
            try:
                # An iterator makes it a chunked body, as Node's client sends.
                chunks = iter([json.dumps(body).encode()]) if body else None
                response = client.request(method, path, content=chunks)
            except httpx.TransportError:
                time.sleep(0.2)
                continue
            # On SQLite, a 503 would be "database is locked" reaching a client.
            if response.status_code >= 500:
                self.faults.append(response.status_code)
                time.sleep(0.2)
                continue
            return response
        raise TimeoutError(f"no answer to {method} {path}")

    def start_game(self, seats=None):
        names = list(self.clients)
        kind = "bots" if seats else self.rng.choice(["rated", "rated", "bots", "ending"])
        # While Redis is down no bot moves, so one game has none.
        if not seats and self.without_bots not in self.running:
            kind = "rated"
        seats = seats or (names if kind == "rated" else [*names[:2], self.rng.choice(["bot:1", "bot:2"])])
        body = {"seats": seats, "rated": kind == "rated"} | ({"position": APART} if kind == "ending" else {})
        game_id = self.ask(self.anybody, "POST", "/games", body).json()["id"]
        for name in set(seats) & set(names):
            self.ask(self.clients[name], "POST", f"/games/{game_id}/join").raise_for_status()
        if kind == "rated":
            self.without_bots = game_id
        self.games.append(game_id)
        self.running.append(game_id)
        return game_id

    def look(self, game_id):
        return self.ask(self.anybody, "GET", f"/games/{game_id}?legal_moves=false").json()

    def take_turn(self, game_id):
        """Whether a person has moved."""
        game = self.look(game_id)
        if game["status"] != "active":
            self.running.remove(game_id)
            return False
        mover = self.clients.get(game["seats"]["ryb".index(game["turn"])]["player"])
        if mover is None:
            return False
        if game["rated"] and game["ply"] >= 3 and self.rng.random() < 0.3:
            self.ask(mover, "POST", f"/games/{game_id}/resign")
            return True
        move = some_move(game, self.rng)
        response = self.ask(mover, "POST", f"/games/{game_id}/moves", {"move": move, "ply": game["ply"]})
        assert response.status_code in (200, 201), response.text
        self.acknowledged.append((game_id, game["ply"], move))
        return True

    def run(self):
        try:
            while self.is_wanted:
                if len(self.running) < self.games_at_once:
                    self.start_game()
                self.take_turn(self.rng.choice(self.running))
                time.sleep(0.05)
        except Exception as error:
            self.faults.append(repr(error))


class Correspondent(Trio):
    """Plays against bots by replying to turn mails, and remembers what the mailbox accepted."""

    def __init__(self, clients, seed, smtp, mailbox):
        super().__init__(clients, seed, games_at_once=1)
        self.smtp, self.mailbox, self.name = smtp, mailbox, next(iter(clients))
        self.read, self.turn_mails = 0, {}

    def start_game(self, seats=None):
        return super().start_game([self.name, "bot:1", "bot:1"])

    def take_turn(self, game_id):
        for mail in self.smtp.messages[self.read :]:
            self.read += 1
            if mail["To"].startswith(f"{self.name}@") and "Your turn" in mail["Subject"]:
                # Each turn has a reply address of its own, and a mail may come twice.
                self.turn_mails.setdefault(str(mail["Reply-To"]), mail)
        time.sleep(0.5)
        has_mail = len(self.turn_mails) > len(self.acknowledged)
        game = self.look(game_id)
        if game["status"] != "active":
            self.running.remove(game_id)
        if not has_mail:
            return False
        move = some_move(game, self.rng)
        with contextlib.suppress(OSError, imaplib.IMAP4.error):
            self.mailbox.deliver(mail_programs.gmail(move, list(self.turn_mails.values())[-1]).as_bytes())
            self.acknowledged.append((game_id, game["ply"], move))
        return True

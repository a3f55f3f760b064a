"""A program that plays Triapon through the API, with the standard library alone.

    triapon adduser robot --bot          # or POST /players with "bot": true
    python examples/bot_client.py http://127.0.0.1:8000 TOKEN

It accepts every challenge, and captures when it can. Put your own ideas in `choose`.
"""

import json
import random
import sys
import time
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

RETRY_SECONDS = 3
# The site sends a keep-alive every 15 seconds, so a longer silence is a dead connection.
TIMEOUT_SECONDS = 45


def choose(game: dict[str, Any]) -> str:
    moves: list[str] = game["legal_moves"]
    return random.choice([move for move in moves if "x" in move] or moves)


class Player:
    def __init__(self, site: str, token: str) -> None:
        self.api, self.token = f"{site.rstrip('/')}/api/v1", token
        self.name = self.ask("/me")["username"]

    def open(self, path: str, body: dict[str, object] | None = None) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        return urlopen(Request(self.api + path, data, headers), timeout=TIMEOUT_SECONDS)

    def ask(self, path: str, body: dict[str, object] | None = None) -> Any:
        with self.open(path, body) as response:
            return json.load(response)

    def games(self) -> Iterator[dict[str, Any]]:
        """Each game that is not over, and then each that changes. So nothing is missed between streams."""
        with self.open("/events?names=game") as stream:
            for line in stream:
                if line.startswith(b"data:") and line.endswith(b"\n"):
                    yield json.loads(line.removeprefix(b"data:"))

    def is_to_move(self, game: dict[str, Any]) -> bool:
        seat = next(seat for seat in game["seats"] if seat["colour"] == game["turn"])
        return bool(game["status"] == "active" and (seat["player"], seat["status"]) == (self.name, "playing"))

    def answer(self, game: dict[str, Any]) -> None:
        path = f"/games/{game['id']}"
        if game["status"] == "waiting":
            if any(seat["player"] == self.name and seat["status"] == "invited" for seat in game["seats"]):
                self.ask(f"{path}/join", {})
        elif self.is_to_move(game) and self.is_to_move(game := self.ask(path)):
            # With `ply`, a request that is late or repeated can never play a wrong move.
            self.ask(f"{path}/moves", {"move": choose(game), "ply": game["ply"]})

    def follow(self) -> None:
        for game in self.games():
            try:
                self.answer(game)
            except HTTPError as error:
                # What may work later is tried again with the next stream. The rest concerns one game alone.
                if error.code == 429 or error.code >= 500:
                    raise
                print(error.read().decode(), file=sys.stderr)


def main(site: str, token: str) -> None:
    player = Player(site, token)
    while True:
        wait = RETRY_SECONDS
        try:
            player.follow()
        except HTTPError as error:
            print(error.read().decode(), file=sys.stderr)
            if error.code in (401, 403):
                sys.exit(1)
            wait = int(error.headers.get("Retry-After", wait))
        except (OSError, HTTPException) as error:
            print(error, file=sys.stderr)
        time.sleep(wait)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])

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
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

POLL_SECONDS = 1


def choose(game: dict[str, Any]) -> str:
    moves: list[str] = game["legal_moves"]
    return random.choice([move for move in moves if "x" in move] or moves)


class Player:
    def __init__(self, site: str, token: str) -> None:
        self.api, self.token = f"{site.rstrip('/')}/api/v1", token
        self.name = self.ask(f"{self.api}/me")["username"]

    def ask(self, url: str, body: dict[str, object] | None = None) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(url, data, headers), timeout=30) as response:
            return json.load(response)

    def games(self, query: str) -> Iterator[dict[str, Any]]:
        url = f"{self.api}/games?{query}"
        while url:
            page = self.ask(url)
            yield from page["results"]
            url = page["next"]

    def take_turns(self) -> None:
        for game in self.games("player=me&status=waiting"):
            if any(seat["player"] == self.name and seat["status"] == "invited" for seat in game["seats"]):
                self.ask(f"{self.api}/games/{game['id']}/join", {})
        for listed in self.games("my_turn=true"):
            game = self.ask(f"{self.api}/games/{listed['id']}")
            if game["legal_moves"]:
                # With `ply`, a request that is late or repeated can never play a wrong move.
                self.ask(f"{self.api}/games/{game['id']}/moves", {"move": choose(game), "ply": game["ply"]})


def main(site: str, token: str) -> None:
    player = Player(site, token)
    while True:
        wait = POLL_SECONDS
        try:
            player.take_turns()
        except HTTPError as error:
            print(error.read().decode(), file=sys.stderr)
            wait = int(error.headers.get("Retry-After", wait))
        except OSError as error:
            print(error, file=sys.stderr)
        time.sleep(wait)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])

"""Stores a small site for later releases to open: `python -m tests.operations.store_site NAME`."""

import json
import sys
import tempfile
from pathlib import Path

import httpx

from tests.support import newcomer
from tests.support.games import OPENING
from tests.support.servers import wait_for
from tests.support.site import Site

FOLDER = Path(__file__).parents[1] / "data" / "sites"
GAME_FACTS = ("status", "position", "moves", "result", "clock", "rated", "draw_offers")


def _meet(ada, ben, cleo):
    """A club with a running tournament. Returns, by path, the fields that time does not change."""
    cleo.patch("/me", json={"language": "fr", "display_name": "Cléo"})
    ada.post("/players/ben/follow")
    ada.post("/clubs", json={"name": "Attic", "slug": "attic", "open": True})
    cup = ada.post("/tournaments", json={"name": "Winter", "format": "all_play_all", "club": "attic"})
    path = f"/tournaments/{cup.json()['id']}"
    for client in (ada, ben, cleo):
        client.post("/clubs/attic/join")
        client.post(f"{path}/join")
    ada.post("/clubs/attic/announcements", json={"text": "Friday"})
    ada.post(f"{path}/start")
    wait_for(lambda: len(ada.get(f"{path}/games").json()["results"]) == 3, "the tournament's games")
    return {
        "/players/cleo": ("display_name",),
        "/me/following": ("results",),
        "/clubs/attic/members": ("results",),
        "/clubs/attic/announcements": ("results",),
        path: ("name", "format", "ending", "opening"),
    }


def _fill(site):
    clients = {name: newcomer.sign_up(site, name, site.mails) for name in ("ada", "ben", "cleo")}
    ada, ben, cleo = clients.values()
    for client in clients.values():
        client.event_hooks["response"].append(httpx.Response.raise_for_status)
    clock = {"kind": "fischer", "seconds": 259200, "increment": 86400}
    finished, running = (
        ada.post(
            "/games", json={"seats": ["ada", "ben", third], "rated": third == "cleo", "clock": clock}
        ).json()["id"]
        for third in ("cleo", "bot:1")
    )
    for client, game_id in ((ben, finished), (cleo, finished), (ben, running)):
        client.post(f"/games/{game_id}/join")
    for client, move in zip(clients.values(), OPENING, strict=True):
        client.post(f"/games/{finished}/moves", json={"move": move})
    for client in (cleo, ben):
        client.post(f"/games/{finished}/resign")
    ben.put(f"/games/{running}/plan", json={"placements": ["h5"]})
    ben.post(f"/games/{running}/chat", json={"text": "Grüezi"})
    ada.put(f"/games/{running}/note", json={"text": "Watch h5."})
    ada.patch("/me", json={"time_zone": "Europe/Zurich"})
    ada.patch("/me/notifications", json={"reminders": ["2h"]})
    cleo.post("/me/vacation")
    puzzle = ada.get("/puzzles/daily").json()["id"]
    ada.post(f"/puzzles/{puzzle}/solution")
    wanted = {
        f"/games/{finished}": GAME_FACTS,
        f"/games/{running}": GAME_FACTS,
        f"/games/{running}/chat": ("results",),
        f"/games/{running}/note": ("text",),
        "/me": ("email", "email_verified", "time_zone", "rating"),
        "/me/notifications": ("reminders",),
        f"/puzzles/{puzzle}": ("position", "goal", "mine"),
        **_meet(ada, ben, cleo),
    }
    return {
        "tokens": {name: client.headers["Authorization"].split()[1] for name, client in clients.items()},
        "running": running,
        "answers": {path: {key: ada.get(path).json()[key] for key in keys} for path, keys in wanted.items()},
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Site(folder) as new_site:
        new_site.start()
        (FOLDER / f"{sys.argv[1]}.json").write_text(json.dumps(_fill(new_site), indent=1) + "\n")
        new_site.run("backup", FOLDER / f"{sys.argv[1]}.backup", check=True)

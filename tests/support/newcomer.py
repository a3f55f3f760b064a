"""The README's first screen, over HTTP, against a site that is running."""

import csv
import io
import re
from random import Random

from games.engine import History, Move, Position
from games.engine.beginner import beginner_move
from tests.support.servers import wait_for
from tests.support.site import PASSWORD


def text_of(mail):
    return mail.get_body(["plain"]).get_content()


def mail_to(mails, name, subject):
    """`mails` gives the mail that has arrived."""

    def arrived():
        return [
            mail
            for mail in mails()
            if mail["To"].startswith(f"{name}@") and subject in mail["Subject"].lower()
        ]

    return wait_for(arrived, f"a mail to {name} about {subject}")[-1]


def sign_up(site, name, mails):
    anyone, login = site.client(), {"username": name, "password": PASSWORD}
    anyone.post("/players", json=login | {"email": f"{name}@example.org"}).raise_for_status()
    link = re.search(r"http\S+/verify/\S+", text_of(mail_to(mails, name, "")))[0]
    anyone.post(link).raise_for_status()
    return site.client(anyone.post("/tokens", json=login).json()["token"])


def persons_turn(client, url):
    """The game, once no bot is to move."""

    def settled():
        game = client.get(url).json()
        return (game["status"] != "active" or not game["seats"]["ryb".index(game["turn"])]["bot"]) and game

    return wait_for(settled, "the bot")


def some_move(game, rng):
    return str(beginner_move(History.from_position(Position.from_text(game["position"])), rng))


def play_a_game(site, mails):
    clients = {name: sign_up(site, name, mails) for name in ("ada", "ben")}
    url = f"/games/{clients['ada'].post('/games', json={'seats': ['ada', 'bot:1', 'ben']}).json()['id']}"
    assert clients["ben"].post(f"{url}/join").json()["status"] == "active"
    assert clients["ada"].post(f"{url}/moves", json={"move": "e3"}).status_code == 201
    game, rng = persons_turn(clients["ada"], url), Random(1)
    assert (game["ply"], game["turn"]) == (2, "b")
    assert game["moves"][1] in text_of(mail_to(mails, "ben", "your turn"))
    while game["status"] == "active":
        mover = clients[game["seats"]["ryb".index(game["turn"])]["player"]]
        mover.post(f"{url}/moves", json={"move": some_move(game, rng), "ply": game["ply"]}).raise_for_status()
        game = persons_turn(mover, url)
    assert 1 in game["result"]["ranks"].values()
    assert (
        site.client().post("/positions", json={"moves": game["moves"]}).json()["position"] == game["position"]
    )
    for name in clients:
        assert game["id"] in text_of(mail_to(mails, name, "game over"))


def solve_todays_puzzle(site):
    anyone = site.client()
    puzzle = anyone.get("/puzzles/daily").json()
    rows = csv.DictReader(io.StringIO(site.run("puzzles", "export").stdout))
    line = next(row for row in rows if row["id"] == puzzle["id"])["solution"].split()
    history, own = History.from_position(Position.from_text(puzzle["position"])), []
    solver = history.position.turn
    for text in line:
        own += [text] if history.position.turn is solver else []
        history = history.after(Move.from_text(text))

    def answer():
        response = anyone.post(f"/puzzles/{puzzle['id']}/attempts", json={"moves": own})
        return response.status_code != 202 and response.json()

    assert wait_for(answer, "the proof", 300)["status"] == "solved"

"""The owner directs three tournaments, whose fields grow with `size`."""

from itertools import count
from unittest.mock import patch

from games.play.game import rulings
from games.play.game.locked_game import lock_game
from games.play.lobby import arranged
from games.play.models import Game
from tests.support.clients import Client


def build(world, worker, size):
    owner, opponent = world.clients["owner"], world.clients["opponent"]
    field = [Client.for_new_player(f"entrant{number}") for number in range(2 + size)]

    def announce(*entrants, **options):
        made = owner.post("/tournaments", {"name": "Cup", "format": "all_play_all", **options}, expect=201)
        for entrant in entrants:
            entrant.post(f"/tournaments/{made['id']}/join")
        return made["id"]

    running, hidden = announce(*field), announce(*field[:2], opponent, private=True)
    # A request's body cannot name what is in braces, so these games have known ids.
    ids = (f"table{number}" for number in count(1))
    with patch.object(arranged, "Game", wraps=lambda **columns: Game(id=next(ids), **columns)) as model:
        model.objects, model.Status, model.OnLeave = Game.objects, Game.Status, Game.OnLeave
        owner.post(f"/tournaments/{running}/start")
    with lock_game("table2") as locked:
        rulings.stop_at_end_date(locked)
    field[2].post(f"/tournaments/{hidden}/join", {"reserve": True})
    owner.post(f"/tournaments/{hidden}/start")
    for _ in range(size):
        owner.post(f"/tournaments/{running}/extend", {"seconds": 60})
    world.ids |= {"open_tournament": announce(*field), "tournament": running, "private_tournament": hidden}
    world.tables_secrets.append(hidden)
    worker.lose_everything()

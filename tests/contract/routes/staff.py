"""The owner is a moderator, whose reports and log grow with `size`."""

from datetime import timedelta

from django.utils import timezone

from tests.support.clients import Client
from tests.support.games import Match
from triapon_site.staff import rights


def build(world, worker, size):
    owner = world.clients["owner"]
    rights.appoint(owner.player)
    rude, hurt, _ = map(Client.for_new_player, ("rude", "hurt", "exile"))
    game = Match(rude, hurt, "bot:1")
    for _ in range(size):
        message = rude.post(f"{game.url}/chat", {"text": "Boo"}, expect=201)["id"]
        report = hurt.post("/reports", {"player": "rude", "game": game.id}, expect=201)["id"]
        owner.post(f"/staff/games/{game.id}/time", {"seconds": 60}, expect=204)
    hidden = rude.post(f"{game.url}/chat", {"text": "Bah"}, expect=201)["id"]
    owner.post(f"/staff/messages/{hidden}/hide", expect=204)
    owner.post("/staff/players/exile/ban")
    for action in ("mute", "pause"):
        owner.post(f"/staff/players/hurt/{action}", {"until": timezone.now() + timedelta(days=1)})
    world.ids |= {"quarrel": game.id, "message": message, "hidden_message": hidden, "report": report}
    worker.lose_everything()

"""The owner organises an open club and a private one, with the opponent as a member."""

from games.players.models import Player
from tests.support.clients import Client
from tests.support.clubs import found, result


def build(world, worker, size):
    owner, opponent = world.clients["owner"], world.clients["opponent"]
    third = Client(Player.objects.get(username="third"))
    more = [Client.for_new_player(f"member{number}") for number in range(size)]
    club = found(owner, opponent, third, *more, slug="open", open=True)
    found(owner, opponent, slug="hidden", name="SECRET CLUB", private=True)
    for number, member in enumerate(more):
        said = owner.post(f"{club}/announcements", {"text": "SECRET NEWS"}, expect=201)
        owner.post(f"{club}/invitations", {"csv": f"listed{number}@example.net"})
        for players in ((member, third, opponent), (third, opponent, member)):
            played = result(*players, date="2026-12-01") | {"record": "a1 e3 i9"}
            stored = third.post(f"{club}/board-games", played, expect=201)
            if players[0] is member:
                owner.post(f"{club}/board-games/{stored['id']}/confirm")
    owner.post(f"{club}/puzzles", {"puzzle": world.ids["tried"]})
    world.ids |= {
        "announcement": said["id"],
        "listed": owner.every(f"{club}/invitations")[0]["id"],
        "board_game": stored["id"],
    }
    world.owners_secrets += ["listed0@example.net", owner.get(club)["invitation_url"]]
    world.tables_secrets += ["SECRET CLUB", "SECRET NEWS"]
    worker.lose_everything()

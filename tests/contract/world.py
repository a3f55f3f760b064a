"""A site with something of everything, much of it the owner's secret."""

from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from games.notifications.models import Channel, Endpoint
from games.play.models import Game, Review
from games.search import review
from tests.puzzles import examples
from tests.support.clients import Client
from tests.support.games import OPENING, Match

FINDINGS = {"line": ["e3"]} | asdict(
    review.Review(
        [{"r": 0.4, "y": 0.3, "b": 0.3}, {"r": 0.2, "y": 0.5, "b": 0.3}],
        [review.Note(0, "r", "mistake", "e3", "e5", 0.2)],
        review.TurningPoint(0, "r", "e3", "y", 0.2),
    )
)


def _finished(*clients):
    match = Match(*clients, rated=True)
    match.play(*OPENING)
    for client in clients[1:]:
        client.post(f"{match.url}/resign")
    return match


def build(worker, *, size):
    """`size` multiplies the rows that lists hold, and must change no count of queries."""
    owner, opponent, third, stranger = map(Client.for_new_player, ("owner", "opponent", "third", "stranger"))
    game = Match(owner, opponent, third)
    game.play(*OPENING)
    owner.put(f"{game.url}/note", {"text": "SECRET NOTE"})
    private = Match(owner, opponent, third, private=True)
    private.play(OPENING[0])
    owner.put(f"{private.url}/plan", {"conditions": [{"if": ["any", "any"], "then": "h5"}]})
    waiting = Match(owner, "open", "open")
    for number in range(size):
        finished = _finished(owner, opponent, Client.for_new_player(f"rival{number}"))
        Match(owner, "bot:1", "bot:1")
        Match(Client.for_new_player(f"host{number}"), "open", "open", variant="blockers")
        owner.post(f"/players/host{number}/block", expect=204)
        for follower in (owner, stranger):
            follower.post(f"/players/rival{number}/follow", expect=204)
            follower.post("/players/opponent/follow", expect=204)
        opponent.post(f"{game.url}/chat", {"text": "SECRET CHAT"}, expect=201)
        webhook, push = (
            Endpoint.objects.create(
                player=owner.player, channel=channel, url=f"https://SECRET.invalid/{number}", is_active=False
            )
            for channel in (Channel.WEBHOOK, Channel.PUSH)
        )
    Review.objects.create(game=Game.objects.get(pk=finished.id), findings=FINDINGS)
    (puzzle,) = examples.add(examples.CAPTURE)
    examples.prove_all()
    others = examples.add(*examples.the_set()[: 30 + size])
    for other in others[: 1 + size]:
        owner.send("POST", f"/puzzles/{other.pk}/solution")
    owner.get("/puzzles/daily")
    owner.get("/puzzles/course")
    worker.lose_everything()
    ids = {
        "game": game.id,
        "private": private.id,
        "waiting": waiting.id,
        "finished": finished.id,
        "invitation": waiting.state["invitation_url"].rpartition("/")[2],
        "token": owner.get("/tokens")["results"][0]["id"],
        "webhook": webhook.pk,
        "push": push.pk,
        "puzzle": puzzle.pk,
        "tried": others[0].pk,
        "streak": owner.post("/puzzles/streaks", expect=201)["id"],
    }
    owners = [
        "SECRET NOTE",
        '"then":"h5"',
        "owner@example.org",
        "SECRET.invalid",
        owner.get("/me/calendar")["url"],
    ]
    world = SimpleNamespace(
        ids=ids,
        clients={"anonymous": Client(), "stranger": stranger, "opponent": opponent, "owner": owner},
        owners_secrets=[*owners, ids["invitation"]],
        tables_secrets=["SECRET CHAT", private.id],
        solution=examples.CAPTURE.key,
    )
    # A topic that needs more has a module beside its table.
    for path in sorted((Path(__file__).parent / "routes").glob("*.py")):
        import_module(f"tests.contract.routes.{path.stem}").build(world, worker, size)
    return world

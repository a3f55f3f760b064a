"""A client that openapi-python-client makes from the served schema, and nothing else, plays a game."""

import importlib
import sys

import httpx
import pytest
from openapi_python_client import generate
from openapi_python_client.config import Config, ConfigFile, MetaType

from games.play.models import Review
from tests.contract.test_schema import wsgi_app  # noqa: F401
from tests.contract.world import FINDINGS
from tests.support.clients import PASSWORD
from tests.support.games import position

pytestmark = pytest.mark.slow


@pytest.fixture
def world(worker):
    """`wsgi_app` serves an empty site."""


@pytest.fixture
def generated(anyone, tmp_path, monkeypatch):
    (tmp_path / "schema.json").write_bytes(anyone.send("GET", "/schema").content)
    pictures = dict.fromkeys(("image/png", "image/svg+xml"), "application/octet-stream")
    choices = ConfigFile(post_hooks=[], content_type_overrides=pictures)
    config = Config.from_sources(
        choices, MetaType.NONE, tmp_path / "schema.json", "utf-8", False, tmp_path / "made"
    )
    # A warning means that a route or a type was left out.
    assert [f"{error.header} {error.detail}" for error in generate(config=config)] == []
    monkeypatch.syspath_prepend(tmp_path)
    yield lambda name="": importlib.import_module(f"made.{name}".rstrip("."))
    for name in [name for name in sys.modules if name.partition(".")[0] == "made"]:
        del sys.modules[name]


def test_a_generated_client_plays_a_game(generated, wsgi_app):  # noqa: F811
    package, models = generated(), generated("models")
    options = {"base_url": "http://testserver", "httpx_args": {"transport": httpx.WSGITransport(wsgi_app)}}

    def call(route, client, *path, **arguments):
        response = generated(f"api.{route}").sync_detailed(*path, client=client, **arguments)
        assert response.status_code < 300, response.content
        assert "Triapon-Ignored" not in response.headers
        return response.parsed

    visitor, clients = package.Client(**options), {}
    for colour, name in zip("ryb", ("ada", "ben", "cleo"), strict=True):
        call("players.post_players", visitor, body=models.SignUpRequest(name, PASSWORD))
        token = call("tokens.post_tokens", visitor, body=models.SignInRequest(name, PASSWORD))
        clients[colour] = package.AuthenticatedClient(token=token.token, **options)
    red, yellow, blue = clients.values()
    (ben,) = call("players.get_players", red, q="b").results
    start = position("a1 d3 e1 e2", "g2 h1 i1", "i7 i8 i9").replace(" 0 standard", " 24 standard")
    wish = models.NewGameRequest(seats=["me", ben.username, "cleo"], position=start)
    game, again = (call("games.post_games", red, body=wish, idempotency_key="one") for _ in range(2))
    assert again.id == game.id
    for client in (yellow, blue):
        game = call("games.post_games_by_id_join", client, game.id)

    branch = models.BranchRequest(if_=["any"], then="h1-h2")
    plan = call("games.put_games_by_id_plan", yellow, game.id, body=models.PlanRequest(conditions=[branch]))
    assert (plan.conditions[0].if_, plan.conditions[0].then) == (["any"], "h1-h2")
    while game.status == "active":
        move = models.MoveRequest(min(game.legal_moves), ply=game.ply)
        game = call("games.post_games_by_id_moves", clients[game.turn], game.id, body=move)
    assert (game.status, game.moves[1], len(game.result.ranks.to_dict())) == ("finished", "h1-h2", 3)

    Review.objects.create(game_id=game.id, findings=FINDINGS)
    review = call("games.get_games_by_id_review", red, game.id).review
    assert (review.notes[0].better, review.turning_point.favours, review.chances[1].y) == ("e5", "y", 0.5)
    call("me.delete_me", blue, body=models.ConfirmationRequest(password=PASSWORD))
    assert generated("api.me.get_me").sync(client=blue).code == "unauthenticated"

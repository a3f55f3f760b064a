"""The game is the one answer built by hand. In each state, it is what its serializer describes."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.play.api.serializers.games import GameSerializer
from games.play.models import Game, Seat
from tests.support.games import APART, OPENING, ROUND, Match, position


def through_serializer(game):
    """Reading checks names, nulls and choices. Writing drops what is not described, and sets formats."""
    read = GameSerializer(data=game)
    assert read.is_valid(), read.errors
    return GameSerializer(read.validated_data).data


def agrees(game):
    # As text, since in Python 1 == 1.0 == True.
    return json.dumps(through_serializer(game), sort_keys=True) == json.dumps(game, sort_keys=True)


def games_in_every_state(ada, ben, cleo, time, worker):
    fischer = {"kind": "fischer", "seconds": 86400 * 3, "increment": 3600, "max": 86400 * 5}
    limits = {"min_rating": 1000, "max_rating": 2000, "min_reliability": 10, "bot_after": 3600}
    table = Match(ada, "open", "open", clock=fischer, rated=False, **limits)
    yield table.state
    yield from ben.every("/lobby")
    yield ada.post(f"{table.url}/decline")
    yield Match(ada, "open", "bot:1", private=True, clock={"kind": "fischer", "seconds": 86400}).state
    challenge = Match(ada, ben, cleo, join=False)
    yield challenge.state
    yield ben.post(f"{challenge.url}/decline")

    friendly = Match(ada, ben, cleo, position=APART, rated=False, on_leave="caretaker", weekend_pause=True)
    yield friendly.play(*ROUND)
    yield cleo.post(f"{friendly.url}/takeback")
    yield ada.post(f"{friendly.url}/takeback")
    yield ben.post(f"{friendly.url}/draw")
    yield ada.delete(f"{friendly.url}/draw")
    ada.post("/me/vacation")
    yield friendly.state
    ada.delete("/me/vacation")
    yield cleo.post(f"{friendly.url}/resign")

    cornered = Match(ada, ben, cleo, position=position("a1 d3 e1 e2", "g2 h1 i1", "i7 i8 i9"))
    yield cornered.play("d3-e3xg2")

    last_quiet = APART.replace(" 0 standard", " 29 standard")
    decided = Match(ada, ben, cleo, position=last_quiet, ending="captures")
    Game.objects.filter(pk=decided.id).update(capturers="r")
    yield decided.play(ROUND[0])

    rated = Match(ada, ben, cleo, rated=True)
    rated.play(*OPENING)
    yield ben.post(f"{rated.url}/resign")
    yield cleo.post(f"{rated.url}/resign")
    ada.post(f"{rated.url}/rematch", expect=201)
    yield rated.state

    late = Match(ada, ben, cleo, rated=True)
    late.play(*OPENING)
    time.shift(Game.objects.get(pk=late.id).deadline - timezone.now() + timedelta(hours=2))
    worker.sweep("default")
    yield from ada.every("/games")


def leaves(value, path=""):
    if isinstance(value, dict) and path not in (".result.ranks", ".captures"):
        for name, inner in value.items():
            yield from leaves(inner, f"{path}.{name}")
    elif isinstance(value, list):
        for inner in value:
            yield from leaves(inner, path)
    elif value is not None:
        yield path, value


def described(field, path=""):
    field = getattr(field, "child", field)
    if hasattr(field, "fields"):
        for name, inner in field.fields.items():
            yield from described(inner, f"{path}.{name}")
    else:
        yield path


def test_a_game_is_as_its_serializer_says_in_every_state(ada, ben, cleo, time, worker):
    games = list(games_in_every_state(ada, ben, cleo, time, worker))
    assert [game for game in games if not agrees(game)] == []

    # No state was missed: every field had a value, and every status occurred.
    seen = [leaf for game in games for leaf in leaves(game)]
    filled = {path for path, _ in seen}
    assert set(described(GameSerializer())) == filled
    assert {value for path, value in seen if path == ".status"} == set(Game.Status.values)
    assert {value for path, value in seen if path == ".seats.status"} == set(Seat.Status.values)


@pytest.mark.parametrize(
    "damage",
    [
        lambda game: game.update(undescribed=1),
        lambda game: game["seats"][0].update(undescribed=1),
        lambda game: game.update(ply="0"),
        lambda game: game.update(rated=0),
        lambda game: game.update(created_at=game["created_at"].replace("Z", "+00:00")),
    ],
)
def test_a_difference_is_noticed(ada, damage):
    game = Match(ada, "open", "open").state
    damage(game)
    assert not agrees(game)

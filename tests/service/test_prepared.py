"""`prepared` leans on Django's internals, so each of its statements is held to what the ORM does."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.notifications.models import Notice
from games.play.game.locked_game import lock_game
from games.play.models import Game, Seat
from games.service import prepared
from tests.support.games import OPENING, Match


def fields(row):
    return row and {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def typed(row):
    return row and {name: (type(value), value) for name, value in fields(row).items()}


@pytest.fixture
def game_id(ada, ben):
    match = Match(ada, ben, "bot:1", clock={"kind": "fischer", "seconds": 86400, "increment": 3600})
    match.play(*OPENING[:2])
    ada.put(f"{match.url}/plan", {"placements": ["h5", "h6"]})
    return match.id


def test_it_reads_what_the_orm_reads(game_id):
    with lock_game(game_id) as locked:
        seats = list(Seat.objects.filter(game=game_id).select_related("player"))
        assert typed(locked.game) == typed(Game.objects.get(pk=game_id))
        assert list(map(typed, locked.seats)) == list(map(typed, seats))
        assert [typed(seat.player) for seat in locked.seats] == [typed(seat.player) for seat in seats]
    assert seats[0].plan
    assert seats[2].player is None


def test_it_writes_what_the_orm_writes(game_id, ada):
    ours, theirs = Seat.objects.filter(game=game_id)[:2]
    changes = {
        "time_left": timedelta(1, 2, 3),
        "plan": {"é": ["%s", None]},
        "rating": None,
        "has_moved": False,
    }
    values = {"player": ada.player, "kind": "copy", "data": {"'": "%s"}, "created_at": timezone.now()}
    for seat in (ours, theirs):
        vars(seat).update(changes)
    with transaction.atomic(), prepared.together():
        prepared.update(ours, changes)
        prepared.insert([Notice(**values), Notice(**values)])
    theirs.save(update_fields=changes)
    Notice.objects.create(**values)
    assert list(Seat.objects.filter(pk__in=[ours.pk, theirs.pk]).values(*changes)) == [changes, changes]
    first, *others = [typed(notice) | {"id": 0} for notice in Notice.objects.filter(kind="copy")]
    assert others == [first, first]


def test_an_edit_inside_a_plan_is_saved(game_id):
    with lock_game(game_id) as locked:
        locked.seats[0].plan["placements"].remove("h5")
    assert Seat.objects.get(game=game_id, index=0).plan["placements"] == ["h6"]

"""Counts the games that finished before there were placings."""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

from games.play.archive import counting

BATCH = 500


def _fill_batch(apps: Any, games: list[Any]) -> None:
    seat, move, placing = (apps.get_model("play", name) for name in ("Seat", "Move", "Placing"))
    seats, moves = defaultdict(list), defaultdict(list)
    for each in seat.objects.filter(game__in=games).order_by("index"):
        seats[each.game_id].append(each)
    rows = move.objects.filter(game__in=games).order_by("game", "ply")
    for game_id, *fields in rows.values_list("game", *counting.MOVE_FIELDS):
        moves[game_id].append(tuple(fields))
    placing.objects.bulk_create(
        placing(**fields)
        for game in games
        for fields in counting.placings(game, seats[game.pk], moves[game.pk])
    )
    own = placing.objects.filter(game=OuterRef("game"), colour=OuterRef("index"))
    seat.objects.filter(game__in=games).update(place=Subquery(own.values("place")))


def fill(apps: Any, schema_editor: object) -> None:
    rest = games = apps.get_model("play", "Game").objects.filter(status="finished").order_by("pk")
    while batch := list(rest[:BATCH]):
        _fill_batch(apps, batch)
        rest = games.filter(pk__gt=batch[-1].pk)


def empty(apps: Any, schema_editor: object) -> None:
    apps.get_model("play", "Placing").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("play", "0009_placings")]
    operations = [migrations.RunPython(fill, empty)]

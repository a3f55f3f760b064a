"""Works out, for games stored before, the ranks and who made each capture."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

from django.db import migrations

BATCH = 500


def _fill_ranks(games: Any) -> None:
    """Until now, those still in shared first place, and the others ranked by when they went out."""
    for count in range(3):
        for order in permutations("ryb", count):
            ranks = "".join(str(3 - order.index(letter)) if letter in order else "1" for letter in "ryb")
            games.filter(status="finished", out="".join(order)).update(ranks=ranks)


def _capturers(entries: list[tuple[str, str]]) -> str:
    standing: list[tuple[str, str]] = []
    for letter, text in entries:
        if text.startswith("takeback"):
            own = [at for at, entry in enumerate(standing) if entry[0] == letter and entry[1] != "pass"]
            del standing[own[-1] :]
        else:
            standing.append((letter, text))
    return "".join(letter for letter, text in standing if "x" in text)


def _batches(games: Any) -> Iterator[list[Any]]:
    rest = games = games.filter(move_text__contains="x").order_by("pk").only("pk")
    while batch := list(rest[:BATCH]):
        yield batch
        rest = games.filter(pk__gt=batch[-1].pk)


def fill(apps: Any, schema_editor: object) -> None:
    games, moves = apps.get_model("play", "Game").objects, apps.get_model("play", "Move").objects
    _fill_ranks(games)
    for batch in _batches(games):
        entries: dict[str, list[tuple[str, str]]] = {game.pk: [] for game in batch}
        rows = moves.filter(game__in=entries).order_by("ply").values_list("game", "letter", "text")
        for game_id, letter, text in rows:
            entries[game_id].append((letter, text))
        for game in batch:
            game.capturers = _capturers(entries[game.pk])
        games.bulk_update(batch, ["capturers"])


class Migration(migrations.Migration):
    dependencies = [("play", "0005_endings_and_openings")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]

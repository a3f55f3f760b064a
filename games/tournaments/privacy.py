"""Keeps the games of a club's tournaments as private as the club."""

from django.db import transaction
from django.db.models import F

from games.clubs.models import Club
from games.play.archive import placings
from games.play.models import Game
from games.tournaments.models import Table, Tournament


def follow_club(instance: Club, created: bool, raw: bool, **signal: object) -> None:
    """A receiver of `post_save`."""
    if created or raw:
        return
    tournaments = Tournament.objects.filter(club=instance, private=False)
    tables = Table.objects.filter(tournament__club=instance, tournament__private=False)
    games = Game.objects.filter(pk__in=tables.values("game")).exclude(private=instance.private)
    with transaction.atomic():
        # So that no round is being paired meanwhile, and in the order of locks everywhere.
        for rows in (tournaments, games):
            list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        placings.set_private(games, instance.private)
        games.update(private=instance.private, version=F("version") + 1)

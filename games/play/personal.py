"""This app's share of a player's data."""

from contextlib import suppress

from django.db.models import F
from django.utils import timezone

from games.play import leaving, records, seating, selectors, vacations
from games.play.models import Game, Seat
from games.play.problems import GameNotActive
from games.players.models import Player


def export(player: Player) -> dict[str, object]:
    games = selectors.games_of(player).order_by("created_at")
    return {
        "vacation_seconds": int(vacations.allowance_left(player, timezone.now()).total_seconds()),
        "games": [{"id": game.pk, "record": records.record_of(game)} for game in games.iterator(200)],
        "chat": list(player.chat_messages.order_by("id").values("game", "ply", "at", "text")),
        "notes": list(player.notes.order_by("id").values("game", "text")),
        "plans": list(player.seats.filter(plan__isnull=False).values("game", "plan")),
    }


def leave_all(player: Player) -> None:
    """Each game goes on without the player as it would after their resignation."""
    seats = player.seats.filter(game__status__in=Game.UNFINISHED).values_list("game_id", flat=True)
    for game_id in list(seats):
        try:
            seating.withdraw(game_id=game_id, player=player)
        except GameNotActive:
            with suppress(GameNotActive):
                leaving.resign(game_id=game_id, player=player)


def erase(player: Player) -> None:
    player.chat_messages.all().delete()
    player.notes.all().delete()
    Seat.objects.filter(player=player).update(time_zone="UTC")
    note_new_name(player)


def note_new_name(player: Player) -> None:
    """A game shows its players' names, so its ETag has to change with them."""
    Game.objects.filter(seats__player=player).update(version=F("version") + 1)

"""This app's share of a player's data."""

import logging
from collections.abc import Iterator
from contextlib import suppress

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.play import selectors
from games.play.clocks import vacations
from games.play.game import leaving, records
from games.play.lobby import seating
from games.play.models import Game, Invitation, Seat
from games.play.notices import erasure
from games.play.problems import GameNotActive
from games.players.models import Player
from games.service import sweep

logger = logging.getLogger(__name__)


def export(player: Player) -> dict[str, object]:
    return {
        "vacation_seconds": int(vacations.allowance_left(player, timezone.now()).total_seconds()),
        "games": ({"id": game.pk, "record": records.record_of(game)} for game in _games(player)),
        "chat": list(player.chat_messages.order_by("id").values("game", "ply", "at", "text")),
        "notes": list(player.notes.order_by("id").values("game", "text")),
        "plans": list(player.seats.filter(plan__isnull=False).values("game", "plan")),
        # The addresses are other people's, and only their digests are kept.
        "invitations_sent": list(
            Invitation.objects.filter(sender=player).order_by("id").values(at=F("created_at"))
        ),
    }


def _games(player: Player) -> Iterator[Game]:
    """Oldest first, with a batch in memory at a time."""
    rest = games = selectors.games_of(player).order_by("created_at", "pk")
    while batch := list(rest[: sweep.BATCH]):
        yield from batch
        if len(batch) < sweep.BATCH:
            return
        last = batch[-1]
        rest = games.filter(created_at__gte=last.created_at).exclude(
            created_at=last.created_at, pk__lte=last.pk
        )


def seats_to_leave(player: Player) -> QuerySet[Seat]:
    still_in = (Seat.Status.INVITED, Seat.Status.PLAYING)
    return player.seats.filter(status__in=still_in, game__status__in=Game.UNFINISHED).order_by()


def leave_games(player: Player, *, most: int | None = None) -> int:
    """Each game goes on as it would after the player's resignation. Returns how many were left."""
    left = 0
    for game_id in list(seats_to_leave(player).values_list("game_id", flat=True)):
        if left == most:
            break
        try:
            _leave(game_id, player)
            left += 1
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("Player %s could not leave game %s", player.pk, game_id)
    return left


def leave_all(player: Player) -> None:
    leave_games(player)


def _leave(game_id: str, player: Player) -> None:
    try:
        seating.withdraw(game_id=game_id, player=player)
    except GameNotActive:
        with suppress(GameNotActive):
            leaving.resign(game_id=game_id, player=player)


def erase(player: Player) -> None:
    player.chat_messages.all().delete()
    player.notes.all().delete()
    # The rows stay, since they spare their addresses further invitations.
    Invitation.objects.filter(sender=player).update(sender=None)
    Invitation.objects.filter(guest=player).update(guest=None)
    # A running game's seat is written only under that game's lock, so its turn comes once it is left.
    player.seats.exclude(time_zone="UTC").exclude(pk__in=seats_to_leave(player)).update(time_zone="UTC")


def erase_from_notices(player: Player) -> None:
    """After `erase`, once the player's row is nameless."""
    erasure.erase(player)


@transaction.atomic
def note_new_name(player: Player) -> None:
    """A game shows its players' names, so its ETag has to change with them."""
    games = Game.objects.filter(pk__in=player.seats.values("game"))
    # Locked in the order of their ids, as everywhere.
    list(games.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    games.update(version=F("version") + 1)

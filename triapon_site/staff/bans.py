"""Taking a banned player out of tournaments and games. `Ban.due_at` stands for the work that is left."""

from contextlib import suppress

from django.utils import timezone

from games.play import user_data
from games.play.game import leaving
from games.play.game.locked_game import lock_game
from games.play.lobby import seating
from games.play.models import Game
from games.play.problems import GameNotActive
from games.players.models import Ban, Player
from games.service import sweep
from games.tournaments import user_data as tournaments

GAMES_AT_ONCE = 50


def begin(player: Player) -> None:
    """The request's share. The sweep does the rest, and catches a game that began meanwhile."""
    tournaments.leave_all(player)
    for game_id in _games(player)[:GAMES_AT_ONCE]:
        _leave(game_id, player)


def finish_due() -> None:
    sweep.for_each(Ban.objects.filter(due_at__lte=timezone.now()), "due_at", _finish)


def _finish(player_id: int) -> None:
    ban = Ban.objects.filter(player=player_id)
    if (found := ban.select_related("player").first()) is None:
        return
    tournaments.leave_all(found.player)

    def leave(game_id: str) -> None:
        # A ban that is lifted meanwhile costs no more seats.
        if ban.exists():
            _leave(game_id, found.player)

    if not sweep.for_each(Game.objects.filter(pk__in=_games(found.player)), "created_at", leave):
        ban.filter(due_at=found.due_at).update(due_at=None)


def _games(player: Player) -> list[str]:
    return list(user_data.seats_to_leave(player).values_list("game_id", flat=True))


def _leave(game_id: str, player: Player) -> None:
    with suppress(GameNotActive):
        seating.withdraw(game_id=game_id, player=player)
        return
    with suppress(GameNotActive), lock_game(game_id) as locked:
        leaving.expel(locked, locked.contender(player))

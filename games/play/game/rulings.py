"""What somebody in charge of a game does to it. The caller checks their right, and tells the players."""

from datetime import timedelta

from games.engine import Tiebreak
from games.play.clocks import timekeeping
from games.play.game import endings, turns
from games.play.game.locked_game import LockedGame
from games.play.models import Game, Seat
from games.players import ratings
from games.players.models import Player


def stop_at_end_date(locked: LockedGame) -> None:
    """Those still in are ranked by their captures. A game that is over stays as it is."""
    if locked.game.status == Game.Status.ACTIVE:
        locked.history = locked.history.at_end_date()
        endings.finish(locked, locked.history.result_if_stopped)


def replace_player(locked: LockedGame, seat: Seat, substitute: Player) -> None:
    """The substitute begins with a full clock, and is bound by nothing that the seat had agreed to."""
    if seat is locked.mover:
        timekeeping.stop(locked)
    seat.player, seat.time_zone, seat.plan = substitute, substitute.time_zone, None
    seat.rating = round(ratings.standing_of(substitute).rating)
    seat.time_left = timedelta(seconds=locked.game.clock_seconds)
    seat.agrees_to_draw = seat.agrees_to_takeback = False
    if seat is locked.mover:
        turns.start_next_turn(locked)


def correct_ranks(locked: LockedGame, ranks: tuple[int, ...]) -> None:
    """Of a finished game. Its ratings were for other places, so it becomes unrated."""
    game = locked.game
    game.ranks, game.decided_by = "".join(map(str, ranks)), Tiebreak.DIRECTOR
    if game.rated:
        game.rated = False
        ratings.annul_result(game_id=game.pk)
        for seat in locked.seats:
            seat.rating_change = None

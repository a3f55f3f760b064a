"""The one way in which a person moves: from a page, the API or a mail."""

from games.engine import MalformedMove, Move
from games.play.clocks import vacations
from games.play.game import turns
from games.play.game.locked_game import LockedGame, lock_game
from games.play.game.state import GameState
from games.play.models import Seat
from games.play.problems import NotYourTurn, StalePly
from games.players.models import Player
from games.text.refusals import games as refusals
from games.text.seats import seat_name


def submit_move(*, game_id: str, player: Player, text: str, seen_ply: int | None = None) -> LockedGame:
    """Play a move for `player`. The table's `played` is empty if this repeats a move already accepted.

    Raises NotFound, Forbidden, GameNotActive, StalePly, NotYourTurn, MalformedMove or IllegalMove.
    """
    with lock_game(game_id) as locked:
        seat = locked.seat_of(player)
        if seen_ply is not None and seen_ply < locked.game.ply and _is_repeat(locked, seat, text, seen_ply):
            return locked
        locked.require_active()
        require_ply(locked, seen_ply)
        if seat.status != Seat.Status.PLAYING:
            raise NotYourTurn(refusals.OUT)
        if seat is not locked.mover:
            raise NotYourTurn(
                refusals.NOT_YOUR_TURN(colour=locked.mover.colour, name=seat_name(locked.mover.name))
            )
        turns.play(locked, locked.history.resolve(Move.from_text(text)), turns.Source.PLAYER)
    vacations.end_if_automatic(seat)
    return locked


def require_ply(state: GameState, seen_ply: int | None) -> None:
    ply = state.game.ply
    if seen_ply is not None and seen_ply != ply:
        raise StalePly(refusals.STALE_PLY(ply=ply, seen=seen_ply), ply=ply)


def _is_repeat(locked: LockedGame, seat: Seat, text: str, ply: int) -> bool:
    try:
        sent, played = Move.from_text(text), Move.from_text(locked.game.moves[ply])
    except MalformedMove:
        return False
    is_same = played in (sent, sent._replace(capture=played.capture) if sent.capture is None else sent)
    return is_same and locked.game.move_rows.filter(ply=ply, letter=seat.colour.letter).exists()

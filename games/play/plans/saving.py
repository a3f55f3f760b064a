"""A player's access to their own plan."""

from collections.abc import Sequence

from games.play import selectors
from games.play.clocks import vacations
from games.play.game import moves, turns
from games.play.game.locked_game import LockedGame, lock_game
from games.play.game.state import GameState
from games.play.plans import following, tree
from games.players.models import Player
from games.service.limits import Limit

SAVES = Limit("changes of plan", 60, 60)


def save_plan(
    *,
    game_id: str,
    player: Player,
    placements: Sequence[str],
    conditions: object,
    seen_ply: int | None = None,
) -> LockedGame:
    """Replace the player's plan. On their own turn it plays at once, lest they trust it and time out.

    Raises NotFound, Forbidden, GameNotActive, StalePly, MalformedMove, IllegalMove, Invalid or RateLimited.
    """
    # A large tree takes a while to check, so that is done before the game is locked.
    seen = GameState(selectors.visible_game(game_id, player))
    colour = seen.contender(player).colour
    moves.require_ply(seen, seen_ply)
    SAVES.spend(player.pk)
    holes = tree.read_placements(placements, seen.position, colour)
    branches = tree.read_conditions(conditions, seen.history, colour)
    with lock_game(game_id) as locked:
        seat = locked.contender(player)
        if branches:
            moves.require_ply(locked, seen.game.ply)
        following.store(seat, holes, branches)
        if seat is locked.mover and (move := following.planned_move(locked)):
            turns.play(locked, move, turns.Source.PLAN)
    if locked.played:
        vacations.end_if_automatic(seat)
    return locked

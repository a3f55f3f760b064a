"""Draws by agreement of everyone still in. An offer stands until a capture, a refusal or its withdrawal."""

from games.play.events import EventType
from games.play.game import moves, turns
from games.play.game.locked_game import LockedGame, lock_game
from games.play.game.offers import Intent
from games.play.models import Seat
from games.players.models import Player
from games.search.prospects import accepts_draw
from games.service.problems import Conflict
from games.text.refusals import games as refusals


def agree_to_draw(
    *, game_id: str, player: Player, intent: Intent | None = None, seen_ply: int | None = None
) -> LockedGame:
    """Offer a draw, or accept one. Raises NotFound, Forbidden, GameNotActive, Conflict or StalePly."""
    with lock_game(game_id) as locked:
        seat = locked.contender(player)
        if seat.agrees_to_draw:
            return locked
        is_offered = any(other.agrees_to_draw for other in locked.contenders)
        if intent is Intent.ACCEPT and not is_offered:
            raise Conflict(refusals.NO_DRAW_OFFER)
        if intent is Intent.ASK and is_offered:
            raise Conflict(refusals.DRAW_OFFERED_ALREADY)
        moves.require_ply(locked, seen_ply)
        # A bot refuses at once, so its refusal is all that shows an offer to be a repeat.
        if intent and _refusing_bot(locked) and _was_just_refused(locked, player):
            return locked
        if not is_offered:
            locked.game.draw_offers += 1
        seat.agrees_to_draw, locked.game.draw_declined_by = True, ""
        count_votes(locked)
        if locked.history.result:
            turns.start_next_turn(locked)
        elif seat.agrees_to_draw:
            undecided = [other for other in locked.contenders if not other.agrees_to_draw]
            locked.notify(undecided, EventType.DRAW_OFFERED, seat)
    return locked


def decline_draw(*, game_id: str, player: Player) -> LockedGame:
    """Withdraw one's own agreement, or refuse the others'. Raises NotFound, Forbidden or GameNotActive."""
    with lock_game(game_id) as locked:
        seat = locked.contender(player)
        if seat.agrees_to_draw:
            seat.agrees_to_draw = False
        elif any(other.agrees_to_draw for other in locked.contenders):
            _refuse(locked, seat)
    return locked


def count_votes(locked: LockedGame) -> None:
    """Let the bots answer an offer, and mark `locked.history` as agreed if nobody is left to ask."""
    if not any(seat.agrees_to_draw for seat in locked.contenders):
        return
    if bot := _refusing_bot(locked):
        _refuse(locked, bot)
    elif all(seat.agrees_to_draw or seat.bot_level for seat in locked.contenders):
        locked.history = locked.history.agreed()


def _refusing_bot(locked: LockedGame) -> Seat | None:
    bots = (seat for seat in locked.contenders if seat.bot_level)
    return next((seat for seat in bots if not accepts_draw(locked.history, seat.colour)), None)


def _was_just_refused(locked: LockedGame, player: Player) -> bool:
    refusals_heard = player.notices.filter(topic=locked.game.pk, kind=EventType.DRAW_DECLINED)
    return refusals_heard.filter(data__ply=locked.game.ply).exists()


def _refuse(locked: LockedGame, seat: Seat) -> None:
    offerers = [other for other in locked.seats if other.agrees_to_draw]
    locked.notify(offerers, EventType.DRAW_DECLINED, seat, ply=locked.game.ply)
    turns.clear_draw_offers(locked, seat)

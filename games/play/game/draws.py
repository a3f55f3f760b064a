"""Draws by agreement of everyone still in. An offer stands until a capture, a refusal or its withdrawal."""

from games.play.events import Happening
from games.play.game import moves, turns
from games.play.game.locked_game import Table, locked_table
from games.play.game.offers import Intent
from games.play.models import Seat
from games.players.models import Player
from games.service.problems import Conflict


def agree_to_draw(
    *, game_id: str, player: Player, intent: Intent | None = None, seen_ply: int | None = None
) -> Table:
    """Offer a draw, or accept one. Raises NotFound, Forbidden, GameNotActive, Conflict or StalePly."""
    with locked_table(game_id) as table:
        seat = table.contender(player)
        if seat.agrees_to_draw:
            return table
        is_offered = any(other.agrees_to_draw for other in table.contenders)
        if intent is Intent.ACCEPT and not is_offered:
            raise Conflict("the offer of a draw no longer stands")
        if intent is Intent.ASK and is_offered:
            raise Conflict("a draw has been offered already: accept or refuse that")
        moves.require_ply(table, seen_ply)
        # A bot refuses at once, so its refusal is all that shows an offer to be a repeat.
        if intent and (bot := _leading_bot(table)) and bot.colour.letter == table.game.draw_declined_by:
            return table
        seat.agrees_to_draw, table.game.draw_declined_by = True, ""
        count_votes(table)
        if table.history.result:
            turns.carry_on(table)
        elif seat.agrees_to_draw:
            undecided = [other for other in table.contenders if not other.agrees_to_draw]
            table.tell(undecided, Happening.DRAW_OFFERED, seat)
    return table


def decline_draw(*, game_id: str, player: Player) -> Table:
    """Withdraw one's own agreement, or refuse the others'. Raises NotFound, Forbidden or GameNotActive."""
    with locked_table(game_id) as table:
        seat = table.contender(player)
        if seat.agrees_to_draw:
            seat.agrees_to_draw = False
        elif any(other.agrees_to_draw for other in table.contenders):
            _refuse(table, seat)
    return table


def count_votes(table: Table) -> None:
    """Let the bots answer an offer, and mark `table.history` as agreed if nobody is left to ask."""
    if not any(seat.agrees_to_draw for seat in table.contenders):
        return
    if leader := _leading_bot(table):
        _refuse(table, leader)
    elif all(seat.agrees_to_draw or seat.bot_level for seat in table.contenders):
        table.history = table.history.agreed()


def _leading_bot(table: Table) -> Seat | None:
    return next((seat for seat in table.contenders if seat.bot_level and _is_ahead(table, seat)), None)


def _is_ahead(table: Table, seat: Seat) -> bool:
    """Nobody has more marbles, and somebody has fewer."""
    own = table.position.material(seat.colour)
    theirs = [table.position.material(other.colour) for other in table.others(seat)]
    return own >= max(theirs) and own > min(theirs)


def _refuse(table: Table, seat: Seat) -> None:
    table.tell([other for other in table.seats if other.agrees_to_draw], Happening.DRAW_DECLINED, seat)
    turns.clear_draw_offers(table, seat)

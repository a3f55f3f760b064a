"""What opponents can grant each other in an unrated game: time, and a move taken back."""

from datetime import timedelta

from games.engine import Colour, Move, Takeback
from games.play import clocks, turns
from games.play.events import Happening
from games.play.models import Seat
from games.play.plans import following
from games.play.table import Table, locked_table
from games.players.models import Player
from games.service.problems import Forbidden, Invalid

MOST_TIME = 2 * clocks.MAX_CLOCK


def _unrated_contender(table: Table, player: Player, what: str) -> Seat:
    seat = table.contender(player)
    if table.game.rated:
        raise Forbidden(f"a rated game has no {what}")
    return seat


def give_time(*, game_id: str, player: Player, colour: Colour | None, seconds: int) -> Table:
    """To `colour`, or to the player to move. Raises NotFound, Forbidden, GameNotActive or Invalid."""
    with locked_table(game_id) as table:
        giver = _unrated_contender(table, player, "gifts of time")
        seat = table.mover if colour is None else table.seats[colour]
        if seat not in table.others(giver) or seat.bot_level:
            raise Invalid("time can be given only to another person who is still playing")
        if seat is table.mover:
            clocks.stop(table)
        seat.time_left = min(seat.time_left + timedelta(seconds=seconds), MOST_TIME)
        if seat is table.mover:
            clocks.start(table)
        table.tell([seat], Happening.TIME_GIVEN, giver, seconds=seconds)
    return table


def agree_to_takeback(*, game_id: str, player: Player) -> Table:
    """Ask to take one's last move back, or agree to the request that stands. Bots always agree.

    Raises NotFound, Forbidden, GameNotActive or IllegalMove.
    """
    with locked_table(game_id) as table:
        seat, game = _unrated_contender(table, player, "takebacks"), table.game
        if not game.takeback_for:
            game.replay().takeback_point(seat.colour)
            game.takeback_for = seat.colour.letter
            table.tell(table.others(seat), Happening.TAKEBACK_ASKED, seat)
        seat.agrees_to_takeback = True
        if all(each.agrees_to_takeback or each.bot_level for each in table.contenders):
            _take_back(table, table.seats[Colour.from_letter(game.takeback_for)])
    return table


def decline_takeback(*, game_id: str, player: Player) -> Table:
    """Refuse the request, or withdraw one's own. Raises NotFound, Forbidden or GameNotActive."""
    with locked_table(game_id) as table:
        seat = table.contender(player)
        if table.game.takeback_for not in ("", seat.colour.letter):
            asker = table.seats[Colour.from_letter(table.game.takeback_for)]
            table.tell([asker], Happening.TAKEBACK_DECLINED, seat)
        turns.clear_takeback(table)
    return table


def _take_back(table: Table, seat: Seat) -> None:
    entry, replay = Takeback(seat.colour), table.game.replay()
    replay.push(entry)
    clocks.stop(table)
    earlier = [position.repetition_key for position in replay.history.earlier]
    turns.write_down(table, entry, seat.colour, turns.Source.PLAYER, replay.history, earlier)
    movers = {before.position.turn for before, each in replay.line if isinstance(each, Move)}
    for each in table.contenders:
        each.has_moved = each.colour in movers
    turns.clear_takeback(table)
    turns.clear_draw_offers(table)
    following.drop_plans(table, "a move was taken back")
    table.tell(table.others(seat), Happening.TAKEN_BACK, seat)
    turns.carry_on(table)

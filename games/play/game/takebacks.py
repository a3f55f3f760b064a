"""What opponents can grant each other in an unrated game: time, and a move taken back."""

from datetime import timedelta

from games.engine import PASS, Colour, Move, Takeback, read_entry
from games.play.clocks import timekeeping
from games.play.events import Happening
from games.play.game import moves, turns
from games.play.game.locked_game import Table, locked_table
from games.play.game.offers import Intent
from games.play.models import Move as MoveRow
from games.play.models import Seat
from games.play.plans import following
from games.players.models import Player
from games.service.problems import Conflict, Forbidden, Invalid

MOST_TIME = 2 * timekeeping.MAX_CLOCK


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
            timekeeping.stop(table)
        seat.time_left = min(seat.time_left + timedelta(seconds=seconds), MOST_TIME)
        if seat is table.mover:
            timekeeping.start(table)
        table.tell([seat], Happening.TIME_GIVEN, giver, seconds=seconds)
    return table


def agree_to_takeback(
    *,
    game_id: str,
    player: Player,
    intent: Intent | None = None,
    seen_ply: int | None = None,
    asker: Colour | None = None,
) -> Table:
    """Ask to take one's last move back, or agree to the request that stands. Bots always agree.

    `asker` names the request to accept. Raises NotFound, Forbidden, GameNotActive, Conflict, StalePly or
    IllegalMove.
    """
    with locked_table(game_id) as table:
        seat, game = _unrated_contender(table, player, "takebacks"), table.game
        if intent is Intent.ACCEPT:
            if not game.takeback_for or (asker is not None and asker.letter != game.takeback_for):
                raise Conflict("that request for a takeback no longer stands")
        elif (intent or seen_ply is not None) and _has_asked(table, seat, seen_ply):
            return table
        elif intent is Intent.ASK and game.takeback_for:
            colour = Colour.from_letter(game.takeback_for)
            raise Conflict(f"{colour.label} has asked for a takeback already: allow or refuse that first")
        if not seat.agrees_to_takeback:
            moves.require_ply(table, seen_ply)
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


def _has_asked(table: Table, seat: Seat, seen_ply: int | None) -> bool:
    """Whether the seat's own request stands, or has been granted since `seen_ply`, or else just now."""
    since = table.game.moves[-1 if seen_ply is None else seen_ply :]
    return table.game.takeback_for == seat.colour.letter or str(Takeback(seat.colour)) in since


def _undone_moves(table: Table, asker: Seat) -> list[MoveRow]:
    """The asker's last move and the replies to it, without those that were taken back before."""
    standing: list[MoveRow] = []

    def last_move(letter: str) -> int:
        return max(at for at, row in enumerate(standing) if row.letter == letter and row.text != str(PASS))

    for row in table.game.move_rows.order_by("ply"):
        if isinstance(read_entry(row.text), Takeback):
            del standing[last_move(row.letter) :]
        else:
            standing.append(row)
    return standing[last_move(asker.colour.letter) :]


def _take_back(table: Table, seat: Seat) -> None:
    entry, replay = Takeback(seat.colour), table.game.replay()
    replay.push(entry)
    timekeeping.stop_for_takeback(table, seat, _undone_moves(table, seat))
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

"""Taking a move back, in an unrated game and with everyone's consent."""

from games.engine import PASS, Colour, Move, Takeback, read_entry
from games.play.clocks import timekeeping
from games.play.events import EventType
from games.play.game import moves, turns
from games.play.game.locked_game import LockedGame, lock_game
from games.play.game.offers import Intent
from games.play.models import Move as MoveRow
from games.play.models import Seat
from games.play.plans import following
from games.players.models import Player
from games.service.problems import Conflict, Forbidden
from games.text.refusals import games as refusals
from games.text.refusals import plans as plan_refusals


def agree_to_takeback(
    *,
    game_id: str,
    player: Player,
    intent: Intent | None = None,
    seen_ply: int | None = None,
    asker: Colour | None = None,
) -> LockedGame:
    """Ask to take one's last move back, or agree to the request that stands. Bots always agree.

    `asker` names the request to accept. Raises NotFound, Forbidden, GameNotActive, Conflict, StalePly or
    IllegalMove.
    """
    with lock_game(game_id) as locked:
        seat, game = locked.contender(player), locked.game
        if game.rated:
            raise Forbidden(refusals.RATED_NO_TAKEBACKS)
        if intent is Intent.ACCEPT:
            if not game.takeback_for or (asker is not None and asker.letter != game.takeback_for):
                raise Conflict(refusals.NO_TAKEBACK_REQUEST)
        elif (intent or seen_ply is not None) and _has_asked(locked, seat, seen_ply):
            return locked
        elif intent is Intent.ASK and game.takeback_for:
            colour = Colour.from_letter(game.takeback_for)
            raise Conflict(refusals.TAKEBACK_ASKED_ALREADY(colour=colour))
        if not seat.agrees_to_takeback:
            moves.require_ply(locked, seen_ply)
        if not game.takeback_for:
            game.replay().takeback_point(seat.colour)
            game.takeback_for = seat.colour.letter
            game.takeback_requests += 1
            locked.notify(locked.others(seat), EventType.TAKEBACK_ASKED, seat)
        seat.agrees_to_takeback = True
        if all(each.agrees_to_takeback or each.bot_level for each in locked.contenders):
            _take_back(locked, locked.seats[Colour.from_letter(game.takeback_for)])
    return locked


def decline_takeback(*, game_id: str, player: Player) -> LockedGame:
    """Refuse the request, or withdraw one's own. Raises NotFound, Forbidden or GameNotActive."""
    with lock_game(game_id) as locked:
        seat = locked.contender(player)
        if locked.game.takeback_for not in ("", seat.colour.letter):
            asker = locked.seats[Colour.from_letter(locked.game.takeback_for)]
            locked.notify([asker], EventType.TAKEBACK_DECLINED, seat, ply=locked.game.ply)
        turns.clear_takeback(locked)
    return locked


def _has_asked(locked: LockedGame, seat: Seat, seen_ply: int | None) -> bool:
    """Whether the seat's own request stands, or has been granted since `seen_ply`, or else just now."""
    since = locked.game.moves[-1 if seen_ply is None else seen_ply :]
    return locked.game.takeback_for == seat.colour.letter or str(Takeback(seat.colour)) in since


def _undone_moves(locked: LockedGame, asker: Seat) -> list[MoveRow]:
    """The asker's last move and the replies to it, without those that were taken back before."""
    standing: list[MoveRow] = []

    def last_move(letter: str) -> int:
        return max(at for at, row in enumerate(standing) if row.letter == letter and row.text != str(PASS))

    for row in locked.game.move_rows.order_by("ply"):
        if isinstance(read_entry(row.text), Takeback):
            del standing[last_move(row.letter) :]
        else:
            standing.append(row)
    return standing[last_move(asker.colour.letter) :]


def _take_back(locked: LockedGame, seat: Seat) -> None:
    entry, replay = Takeback(seat.colour), locked.game.replay()
    replay.push(entry)
    timekeeping.stop_for_takeback(locked, seat, _undone_moves(locked, seat))
    earlier = [position.repetition_key for position in replay.history.earlier]
    turns.record_entry(locked, entry, seat.colour, turns.Source.PLAYER, replay.history, earlier)
    movers = {before.position.turn for before, each in replay.line if isinstance(each, Move)}
    for each in locked.contenders:
        each.has_moved = each.colour in movers
    turns.clear_takeback(locked)
    turns.clear_draw_offers(locked)
    following.drop_plans(locked, plan_refusals.LAPSED_TAKEBACK)
    locked.notify(locked.others(seat), EventType.TAKEN_BACK, seat)
    turns.start_next_turn(locked)

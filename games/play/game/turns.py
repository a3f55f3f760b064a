"""How a game goes from one turn to the next, whoever or whatever makes the move."""

from dataclasses import replace
from itertools import islice

from games.engine import PASS, Colour, Entry, History, Leave, Move
from games.engine.moves import generate
from games.play.bots import scheduling
from games.play.clocks import timekeeping
from games.play.events import EventType
from games.play.game import endings
from games.play.game.locked_game import LockedGame
from games.play.models import Move as MoveRow
from games.play.models import Seat
from games.play.plans import following

Source = MoveRow.Source


def play(locked: LockedGame, move: Move, source: Source) -> None:
    """Play a legal move for the seat to move, and whatever follows from it by itself."""
    _make(locked, move, source)
    start_next_turn(locked)


def start_next_turn(locked: LockedGame) -> None:
    """With the clock stopped: play the moves that need nobody, then end the game or begin a turn."""
    while not locked.history.result and (automatic := _automatic_move(locked)):
        _make(locked, *automatic)
    if result := locked.history.result:
        endings.finish(locked, result)
        return
    timekeeping.start(locked)
    if locked.mover.bot_level:
        scheduling.wake_bot(locked)
    else:
        locked.notify([locked.mover], EventType.TURN, ply=locked.game.ply)


def _automatic_move(locked: LockedGame) -> tuple[Move, Source] | None:
    seat = locked.mover
    if planned := following.planned_move(locked):
        return planned, Source.PLAN
    first, *more = islice(generate(locked.position), 2)
    if first == PASS:
        return first, Source.FORCED
    if not more and seat.player and seat.player.auto_only_move and not seat.bot_level:
        locked.notify([seat], EventType.PLAN_FIRED, move=str(first))
        return first, Source.FORCED
    return None


def _make(locked: LockedGame, move: Move, source: Source) -> None:
    seat = locked.mover
    increment = timekeeping.stop_for_move(locked)
    seat.has_moved = True
    following.follow(locked, move)
    advance(locked, move, seat.colour, source)
    if increment is not None:
        row = locked.played[-1]
        row.time_left, row.increment = seat.time_left - increment, increment
    if move.capture is not None:
        clear_draw_offers(locked)
    # Whoever moves on has refused a takeback. A bot always agrees, so its move refuses nothing.
    if source in (Source.PLAYER, Source.PLAN):
        clear_takeback(locked)
    for loser in locked.contenders:
        if loser.colour in locked.history.out:
            go_out(locked, loser, Seat.Status.ELIMINATED)


def advance(locked: LockedGame, entry: Move | Leave, colour: Colour, source: Source) -> None:
    before, game = locked.position, locked.game
    after = locked.history.after(entry)
    keys = [*game.earlier.splitlines(), before.repetition_key] if after.position.quiet else []
    # Of the earlier positions, only those equal to this one bear on the result.
    repeats = (after.position,) * keys.count(after.position.repetition_key)
    record_entry(locked, entry, colour, source, replace(after, earlier=repeats), keys)


def record_entry(
    locked: LockedGame, entry: Entry, colour: Colour, source: Source, after: History, earlier: list[str]
) -> None:
    game = locked.game
    row = MoveRow(
        game=game, ply=game.ply, letter=colour.letter, text=str(entry), source=source, at=locked.now
    )
    locked.played.append(row)
    locked.history = after
    game.position, game.earlier = str(after.position), "\n".join(earlier)
    game.capturers = "".join(capturer.letter for capturer in after.capturers)
    game.move_text = f"{game.move_text} {entry}".lstrip()
    game.ply += 1


def go_out(locked: LockedGame, seat: Seat, status: Seat.Status, *, is_banned: bool = False) -> None:
    """Once out, a seat has no vote, plan, clock or reminders. `locked.history` already has it as out."""
    seat.status, seat.left_at_ply = status, locked.game.ply
    seat.agrees_to_draw, seat.plan = False, None
    locked.game.out += seat.colour.letter
    clear_takeback(locked)
    if locked.history.result:
        return
    if status != Seat.Status.RESIGNED:
        locked.notify([seat], EventType.OUT, status=status)
    how = {"status": status, "is_caretaken": seat.is_caretaken} | ({"is_banned": True} if is_banned else {})
    locked.notify(locked.contenders, EventType.PLAYER_LEFT, seat, **how)


def clear_draw_offers(locked: LockedGame, declined_by: Seat | None = None) -> None:
    locked.game.draw_declined_by = declined_by.colour.letter if declined_by else ""
    for seat in locked.seats:
        seat.agrees_to_draw = False


def clear_takeback(locked: LockedGame) -> None:
    locked.game.takeback_for = ""
    for seat in locked.seats:
        seat.agrees_to_takeback = False
